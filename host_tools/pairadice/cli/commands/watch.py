"""pairadice watch"""

import json
import sys
from contextlib import suppress
from typing import Annotated

import typer

from pairadice.cli.port_option import Port
from pairadice.device.events import events, in_words
from pairadice.device.transport import open_port


def command(
    port: Port = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each event.")] = False,
) -> None:
    """Print rolls and undos as they happen, until Ctrl-C. Play is not interrupted."""
    with open_port(port) as line, suppress(KeyboardInterrupt):
        for event in events(line, line.patience.ping_s):
            if event["event"] == "ready":
                print(f"Watching {line.device_name}; Ctrl-C stops", file=sys.stderr, flush=True)
            else:
                print(json.dumps(event, sort_keys=True) if as_json else in_words(event), flush=True)
