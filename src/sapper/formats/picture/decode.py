"""Turn a picture file into pixels, within stated limits."""

import io
import warnings

import numpy as np
from PIL import Image, ImageOps
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from sapper.errors import UnreadableError
from sapper.formats.picture.marks import Pixels

MAX_BYTES = 32 * 2**20
MAX_PIXELS = 50_000_000
# Naming the readers saves Pillow from loading all of its others.
_FORMATS = [str(reader.format) for reader in (PngImageFile, JpegImageFile, WebPImageFile)]
_TOO_LARGE = f"The picture is over the limit of {MAX_PIXELS // 10**6} million pixels: crop it."


def decode(data: bytes) -> Pixels:
    """The picture in RGB, upright as a viewer shows it, over white where it is transparent."""
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"The picture is over the limit of {MAX_BYTES >> 20} MB: crop it.")
    try:
        # Pillow warns of damaged metadata, which does no harm, and of sizes refused below.
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(image)
            if image.has_transparency_data:
                white = Image.new("RGBA", image.size, "white")
                image = Image.alpha_composite(white, image.convert("RGBA"))
            return np.asarray(image.convert("RGB"))
    except Image.DecompressionBombError:
        raise UnreadableError(_TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError) as error:
        raise UnreadableError(
            "The picture is damaged or cut short, or is not a PNG, JPEG or WebP file."
        ) from error
