"""Finds the commands, and turns errors into one line and an exit code."""

import os
import sys
from importlib import import_module
from pkgutil import iter_modules

import typer

from pairadice.cli import commands
from pairadice.errors import BadInput, PairadiceError

INTERRUPTED = 130


def build_app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="markdown")
    app.callback(help="Three dice in a cube in, an exactly fair pair out.")(lambda: None)
    names = [module.name for module in iter_modules(commands.__path__)]
    # Importing only the command asked for keeps the others' heavy libraries out of its start-up.
    for name in arguments[:1] if arguments[0] in names else names:
        module = import_module(f"{commands.__name__}.{name}")
        app.command(name, context_settings=getattr(module, "CONTEXT_SETTINGS", None))(module.command)
    return app


def run(arguments: list[str]) -> int:
    arguments = arguments or ["--help"]
    try:
        return build_app(arguments)(arguments, prog_name="pairadice", standalone_mode=False) or 0
    except PairadiceError as error:
        return _complain(str(error), error.exit_code)
    except typer.TyperException as error:
        return _complain(" ".join(error.format_message().split()), BadInput.exit_code)
    except (typer.Abort, KeyboardInterrupt):
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        if error.filename is None:
            return _complain(str(error), PairadiceError.exit_code)
        return _complain(f"{error.filename}: {error.strerror}", BadInput.exit_code)


def _complain(message: str, exit_code: int) -> int:
    print(f"pairadice: {message}", file=sys.stderr)
    return exit_code


def main() -> None:
    sys.exit(run(sys.argv[1:]))
