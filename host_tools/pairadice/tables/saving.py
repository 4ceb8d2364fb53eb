"""Saves a file whole or not at all."""

import os
import shutil
from pathlib import Path

from pairadice.errors import BadInput


def require_folder(path: Path) -> None:
    """Lets a command refuse before it has done any long work."""
    if path.is_dir():
        raise BadInput(f"{path} is a folder; give a file name")
    if not path.parent.is_dir():
        raise BadInput(f"cannot write {path}: there is no folder {path.parent}")


def save(path: Path, data: bytes) -> None:
    require_folder(path)
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        path.write_bytes(data)
        return
    real = path.resolve()
    draft = real.with_name(f".pairadice-{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()
