"""A phone's photo as a portrait: upright, small, and with no trace of where it was taken."""

import base64
import io
import itertools
import math
import re
import struct
import warnings
from contextlib import suppress

from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin
from PIL.JpegImagePlugin import JpegImageFile

from sheets.files.text import bad_file
from sheets.limits import MB, PORTRAIT_PIXELS, PORTRAIT_SIDE, PROGRESSIVE_SAMPLES, PROGRESSIVE_SCANS

SIDE = 512
PAPER = (246, 241, 231)
NO_IMAGE = "This is not a whole JPEG, PNG, WebP or GIF image."
MAKE_IT_SMALLER = "Crop or shrink it, or save it as a plain JPEG."
PNG_SIZE = re.compile(rb"IHDR(.{8})", re.DOTALL)
JPEG_SCAN = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e]")

# What Pillow may set aside while it opens a file, before our own bounds can be checked.
Image.MAX_IMAGE_PIXELS = PORTRAIT_PIXELS["GIF"]
PngImagePlugin.MAX_TEXT_MEMORY = 8 * MB
# It warns of large images and odd EXIF, which are both dealt with here.
warnings.filterwarnings("ignore", module=r"PIL\.(Image|TiffImagePlugin)$")


def read_portrait(raw: bytes) -> bytes:
    if raw[4:8] == b"ftyp":
        raise ValidationError("This is a HEIC or AVIF image, or a video. Save it as a JPEG first.")
    try:
        with _open_jpeg(raw) if raw.startswith(b"\xff\xd8") else _open_other(raw) as image:
            small = _shrunk(image)
            if _is_a_portrait_already(image, raw):
                return raw
            small = _upright(_in_srgb(small, image.info.get("icc_profile")), image)
    except Image.DecompressionBombError:
        raise ValidationError(f"This image has too many pixels. {MAKE_IT_SMALLER}") from None
    except (OSError, ValueError, SyntaxError, EOFError, struct.error):
        raise ValidationError(NO_IMAGE) from None
    small.info = {}
    jpeg = io.BytesIO()
    small.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def read_exported_portrait(encoded: object, where: str, *, any_size: bool = True) -> bytes:
    """From base64. Where a file may hold hundreds, each has to be small already."""
    try:
        raw = base64.b64decode(encoded) if encoded else b""  # type: ignore[arg-type]
        if not any_size and max(JpegImageFile(io.BytesIO(raw)).size) > SIDE:
            raise bad_file(f"{where} is more than {SIDE} pixels on a side.")
        return raw and read_portrait(raw)
    except (ValidationError, ValueError, TypeError, SyntaxError, OSError):
        raise bad_file(f"{where} is damaged.") from None


def _require_room(size: tuple[int, int], kind: str, most: float = 0) -> None:
    most = most or PORTRAIT_PIXELS[kind]
    if math.prod(size) > most or max(size) > PORTRAIT_SIDE:
        raise ValidationError(
            f"This {kind} is {size[0]:,} × {size[1]:,} pixels. The most is {most / 1e6:.0f} "
            f"million in all, and {PORTRAIT_SIDE:,} on a side. {MAKE_IT_SMALLER}"
        )


def _open_jpeg(raw: bytes) -> Image.Image:
    """Set to decode at up to an eighth of its size. Of several pictures, it gives the first."""
    file = io.BytesIO(raw)
    image = JpegImageFile(file)
    _require_room(image.size, "JPEG")
    # The file now stands after the first scan's header, whose length says how many colours it has.
    length = 6 + 2 * image.layers
    in_one_scan = raw.startswith(b"\xff\xda\0" + bytes([length]), file.tell() - length - 2)
    if image.info.get("progressive") or not in_one_scan:
        samples = [across * down for _, across, down, _ in image.layer]
        most = PROGRESSIVE_SAMPLES * max(samples, default=0) / max(1, sum(samples))
        _require_room(image.size, "progressive JPEG", most or 1)
        if len(JPEG_SCAN.findall(raw, file.tell())) >= PROGRESSIVE_SCANS:
            raise ValidationError(f"This JPEG has too many scans. {MAKE_IT_SMALLER}")
    factor = _factor(image)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    return image


def _open_other(raw: bytes) -> Image.Image:
    if raw.startswith(b"\x89PNG"):  # merely opening an animated one fills a canvas of its size
        head = raw.partition(b"IDAT")[0]
        for size in PNG_SIZE.finditer(head):
            _require_room(
                struct.unpack(">II", size[1]), "animated PNG" if b"acTL" in head else "PNG"
            )
    image = Image.open(io.BytesIO(raw), formats=("PNG", "WEBP", "GIF"))
    _require_room(image.size, "WebP" if image.format == "WEBP" else str(image.format))
    return image


def _factor(image: Image.Image) -> int:
    """How far it can be shrunk roughly, and still leave enough for a sharp result."""
    return max(1, max(image.size) // (2 * SIDE))


def _shrunk(image: Image.Image) -> Image.Image:
    """A tile at a time, so that there is never a second copy of the whole."""
    factor, (width, height) = _factor(image), image.size
    mode = _opaque(image.crop((0, 0, 1, 1))).mode
    small = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    step = SIDE // factor * factor
    for left, top in itertools.product(range(0, width, step), range(0, height, step)):
        tile = image.crop((left, top, min(left + step, width), min(top + step, height)))
        small.paste(_opaque(tile).reduce(factor), (left // factor, top // factor))
    small.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    return small


def _opaque(image: Image.Image) -> Image.Image:
    """In eight bits, on paper where it is transparent."""
    if image.mode.startswith("I"):  # converting alone would clip all but the darkest to white
        return image.convert("I").point(lambda grey: grey / 257).convert("L")
    if not image.has_transparency_data:
        return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB")
    paper = Image.new("RGBA", image.size, PAPER)
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The profile goes with the rest of the metadata, so it is applied first."""
    if profile:
        with suppress(ImageCms.PyCMSError):  # damaged, or for other colours than these
            srgb = ImageCms.createProfile("sRGB")
            source = io.BytesIO(profile)
            return ImageCms.profileToProfile(image, source, srgb, outputMode="RGB") or image
    return image.convert("RGB")


def _upright(small: Image.Image, original: Image.Image) -> Image.Image:
    # Only this one tag is read. Damaged EXIF raises errors of any kind, and the picture is sound.
    with suppress(Exception):
        turn = ExifTags.Base.Orientation
        small.getexif()[turn] = original.getexif().get(turn, 1)
        return ImageOps.exif_transpose(small)
    return small


def _is_a_portrait_already(image: Image.Image, raw: bytes) -> bool:
    """One that comes back from an export loses nothing to a second compression."""
    segments = [name for name, _ in getattr(image, "applist", ())]
    ends_with_the_image = raw.find(b"\xff\xd9") == len(raw) - 2
    small = max(image.size) <= SIDE and len(raw) <= SIDE * SIDE
    return segments == ["APP0"] and small and ends_with_the_image and image.mode != "CMYK"
