"""A phone's photo as a portrait: upright, small, and with no trace of where it was taken."""

import io
import warnings

from django.core.exceptions import ValidationError
from PIL import Image, ImageOps

from sheets.limits import PORTRAIT_PIXELS

SIDE = 512
PAPER = (246, 241, 231)
TOO_LARGE = f"This image has more than {PORTRAIT_PIXELS // 1_000_000} million pixels."

# Our own, lower limit gives the message.
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


def read_portrait(raw: bytes) -> bytes:
    try:
        with Image.open(io.BytesIO(raw), formats=("JPEG", "PNG", "WEBP", "GIF")) as image:
            if image.width * image.height > PORTRAIT_PIXELS:
                raise ValidationError(TOO_LARGE)
            ready = _is_a_portrait_already(image, raw)
            image.thumbnail((SIDE, SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValidationError(TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError("This is not a whole JPEG, PNG, WebP or GIF image.") from None
    if ready:
        return raw
    bare = Image.new("RGB", upright.size, PAPER)
    bare.paste(upright, mask=upright)
    jpeg = io.BytesIO()
    bare.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def _is_a_portrait_already(image: Image.Image, raw: bytes) -> bool:
    """One that comes back from an export loses nothing to a second compression."""
    segments = [name for name, _ in getattr(image, "applist", ())]
    ends_with_the_image = raw.find(b"\xff\xd9") == len(raw) - 2
    small = max(image.size) <= SIDE and len(raw) <= SIDE * SIDE
    return segments == ["APP0"] and small and ends_with_the_image
