"""pairadice log"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pairadice.cli.port_option import Port
from pairadice.device.connection import connect
from pairadice.device.log import as_csv, read_log, table_names
from pairadice.tables.saving import require_folder, save


def command(
    port: Port = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Save here, instead of printing.")
    ] = None,
) -> None:
    """Fetch the board's history as CSV, oldest roll first, and leave the board running."""
    if output:
        require_folder(output)
    with connect(port) as board:
        log = read_log(board)
        text = as_csv(log.rolls, table_names(board) if log.rolls else {})
    for warning in log.warnings:
        print(f"pairadice: {warning}", file=sys.stderr)
    if output:
        save(output, text.encode())
        print(f"Wrote {len(log.rolls):,} roll{'s' * (len(log.rolls) != 1)} to {output}")
    else:
        print(text, end="")
