import io
import struct

import pytest
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageCms

from sheets.files import portrait
from tests.people import ok


def upload(solo, raw):
    return solo.post(f"characters/{solo.sheet}/portrait/upload", raw)


def stored(solo):
    return solo.get(f"characters/{solo.sheet}/portrait").content


@pytest.mark.parametrize("size", [(2000, 1500), (64, 48)])
def test_a_phone_photo_is_turned_upright_resized_and_stripped(solo, jpeg, size):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "Where I live"
    ok(upload(solo, jpeg(size, exif=exif, comment=b"Where I live")))
    image = Image.open(io.BytesIO(stored(solo)))
    assert image.width < image.height <= 512
    assert image.getpixel((5, 5))[0] > 200, "the left side is now the top"
    assert b"Where I live" not in stored(solo)


def test_what_follows_a_small_image_in_its_file_is_dropped(solo, jpeg):
    ok(upload(solo, jpeg() + b"Where I live\xff\xd9"))
    assert b"Where I live" not in stored(solo)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_other_kinds_of_image(solo, jpeg, kind):
    ok(upload(solo, jpeg(kind=kind)))
    assert Image.open(io.BytesIO(stored(solo))).format == "JPEG"


def test_what_is_no_whole_image_or_too_large_is_refused(solo, jpeg, monkeypatch):
    for raw in (b"<svg onload=alert(1)>", jpeg((600, 600))[:700], b""):
        assert upload(solo, raw).status_code == 400
    monkeypatch.setitem(portrait.PORTRAIT_PIXELS, "JPEG", 100)
    assert "pixels" in upload(solo, jpeg()).json()["message"]
    assert solo.see(solo.sheet)["portrait"] is None


def test_a_portrait_is_outside_the_journal_and_can_be_removed(solo, jpeg):
    assert ok(upload(solo, jpeg()))["entry"] is None
    assert "portrait.jpg?v=" in solo.page(f"/characters/{solo.sheet}/")
    solo.do(solo.sheet, "remove_portrait")
    assert solo.get(f"characters/{solo.sheet}/portrait").status_code == 404


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(mode, colour, size=(40, 40)):
    return Image.new(mode, size, colour)


def with_red_and_blue_swapped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


RED, BLUE, GREY = (255, 0, 0), (0, 0, 255), (128, 128, 128)
SECOND_FRAME = {"save_all": True, "append_images": [plain("RGB", BLUE)]}
PICTURES = {
    "16-bit grey": (saved(plain("I;16", 0x8080), "PNG"), GREY),
    "large 16-bit grey": (saved(plain("I;16", 0x8080, (2100, 90)), "PNG"), GREY),
    "grey": (saved(plain("L", 128), "PNG"), GREY),
    "one bit": (saved(plain("1", 0), "PNG"), (0, 0, 0)),
    "CMYK": (saved(plain("CMYK", (0, 255, 255, 0)), "JPEG"), RED),
    "progressive": (saved(plain("RGB", RED), "JPEG", progressive=True), RED),
    "a clear palette": (saved(plain("P", RED), "PNG", transparency=0), portrait.PAPER),
    "a clear GIF": (saved(plain("P", RED), "GIF", transparency=0), portrait.PAPER),
    "clear grey": (saved(plain("LA", (0, 0)), "PNG"), portrait.PAPER),
    **{
        f"two frames of {kind}": (saved(plain("RGB", RED), kind, **SECOND_FRAME), RED)
        for kind in ("GIF", "PNG", "WEBP", "MPO")
    },
    "a profile": (saved(plain("RGB", RED), "JPEG", icc_profile=with_red_and_blue_swapped()), BLUE),
    "a damaged profile": (saved(plain("RGB", RED), "JPEG", icc_profile=b"nonsense"), RED),
    "one pixel": (saved(plain("RGB", RED, (1, 1)), "PNG"), RED),
    "one pixel wide": (saved(plain("RGB", RED, (1, 9000)), "JPEG"), RED),
    "one pixel high": (saved(plain("RGB", RED, (9000, 1)), "PNG"), RED),
}


@pytest.mark.parametrize("picture", PICTURES)
def test_any_kind_of_picture_keeps_its_colour(picture):
    raw, colour = PICTURES[picture]
    image = Image.open(io.BytesIO(portrait.read_portrait(raw)))
    assert (image.mode, "icc_profile" in image.info) == ("RGB", False)
    for corner in ((0, 0), (-1, -1)):
        assert image.getpixel(corner) == pytest.approx(colour, abs=6)


def exif_of(*tags):
    """Each tag is its number, type, count and four bytes of value."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)


TURNED = (0x112, 3, 1, b"\6")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("exif", "size"),
    [
        (exif_of(TURNED, (0x11A, 2, 4, b"abc")), (48, 64)),  # text for a resolution
        (exif_of((0x10F, 11, 1, b"abcd"), TURNED), (48, 64)),  # a fraction for the maker
        (exif_of(TURNED, (0x8769, 4, 1, b"\xff\xff\xff\xff")), (48, 64)),  # points nowhere
        (exif_of((0x112, 3, 1, b"\x63")), (64, 48)),
        (b"Exif\0\0nonsense", (64, 48)),
    ],
    ids=range(5),
)
def test_odd_exif_does_not_spoil_a_picture(jpeg, kind, exif, size):
    assert Image.open(io.BytesIO(portrait.read_portrait(jpeg(kind=kind, exif=exif)))).size == size


def claiming(width, height, **options):
    """A small JPEG, whose header says that it is larger."""
    raw = saved(plain("RGB", RED), "JPEG", **options)
    return raw.replace(struct.pack(">BHH", 8, 40, 40), struct.pack(">BHH", 8, height, width))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: claiming(15_000, 15_000), "210 million"),
        (lambda: claiming(7_000, 6_000, progressive=True), "40 million"),
        (lambda: claiming(5_000, 5_000, progressive=True, subsampling=0), "20 million"),
        (lambda: saved(plain("1", 0, (5_001, 5_000)), "PNG"), "25 million"),
        (lambda: saved(plain("1", 0, (1, 70_000)), "PNG"), "65,500 on a side"),
        (lambda: saved(plain("RGB", RED, (2_900, 2_900)), "WEBP", method=0), "8 million"),
        (lambda: b"\0\0\0\x18ftypheic" + bytes(50), "HEIC"),
    ],
)
def test_too_much_to_decode_is_refused_with_what_to_do(make, message):
    with pytest.raises(ValidationError, match=f"{message}.*JPEG"):
        portrait.read_portrait(make())


def test_a_200_megapixel_photo_is_taken():
    assert Image.open(io.BytesIO(portrait.read_portrait(claiming(16_320, 12_240)))).size == (
        512,
        384,
    )


def test_the_picker_names_each_format_so_that_safari_converts_heic(solo):
    dialog = solo.dialog(f"/characters/{solo.sheet}/do/portrait/")
    assert 'accept="image/jpeg,image/png,image/webp,image/gif"' in dialog


def test_a_large_picture_is_shrunk_without_seams():
    raw = portrait.read_portrait(saved(plain("L", 128, (3_101, 1_777)), "PNG"))
    assert Image.open(io.BytesIO(raw)).getextrema() == ((128, 128),) * 3
