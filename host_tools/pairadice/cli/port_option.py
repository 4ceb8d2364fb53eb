"""The option that every command for a board takes."""

from typing import Annotated

import typer

Port = Annotated[
    str | None,
    typer.Option(
        "--port",
        metavar="PORT",
        help="Any mpremote port, such as `/dev/ttyACM0`, `a0`, `id:SERIAL` or `socket://HOST:PORT`."
        " By default, the only Pico.",
    ),
]
