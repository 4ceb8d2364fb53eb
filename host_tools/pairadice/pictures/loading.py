"""Turns a PNG or JPEG file into the frame that the camera would have given."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from pairadice.errors import BadInput

WIDTH, HEIGHT = 320, 240
MAX_MEGAPIXELS = 120
MAX_MEGABYTES = 200


def load_frame(path: Path) -> bytes:
    """320x240 grey bytes, row by row."""
    return fit(load_picture(path)).tobytes()


def load_picture(path: Path) -> Image.Image:
    """The picture upright and in grey. A large JPEG may come back reduced."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"{path}: not a file")
        if path.stat().st_size > MAX_MEGABYTES * 10**6:
            raise BadInput(f"{path}: larger than {MAX_MEGABYTES} MB")
        # Pillow warns of damaged metadata and of large pictures, which the limits here deal with.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=("PNG", "JPEG")) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            picture.draft("L", (4 * WIDTH, 4 * WIDTH))
            return _to_grey(ImageOps.exif_transpose(picture))
    except Image.DecompressionBombError as error:
        raise BadInput(f"{path}: larger than {MAX_MEGAPIXELS} megapixels") from error
    except UnidentifiedImageError as error:
        raise BadInput(f"{path}: not a PNG or JPEG picture") from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        cause = getattr(error, "strerror", None) or f"a damaged picture ({error})"
        raise BadInput(f"{path}: {cause}") from error


def _to_grey(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits, which Pillow would clip rather than scale
        return Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        grey, opacity = picture.convert("RGBA").convert("LA").split()
        return Image.composite(grey, Image.new("L", picture.size, 128), opacity)
    return picture.convert("L")


def is_portrait(picture: Image.Image) -> bool:
    return picture.height > picture.width


def fit(picture: Image.Image, zoom: float = 1) -> Image.Image:
    """Scaled to fill the frame with its aspect kept. A portrait is laid on its side, to lose less detail."""
    if is_portrait(picture):
        picture = picture.transpose(Image.Transpose.ROTATE_90)
    scale = zoom * min(WIDTH / picture.width, HEIGHT / picture.height)
    width, height = (max(round(side * scale), 1) for side in picture.size)
    pixels = np.asarray(picture.resize((width, height), Image.Resampling.LANCZOS))
    left, top = (WIDTH - width) // 2, (HEIGHT - height) // 2
    margins = ((top, HEIGHT - height - top), (left, WIDTH - width - left))
    return Image.fromarray(np.pad(pixels, margins, constant_values=int(np.median(pixels))))
