import io

import pytest
from PIL import ExifTags, Image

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
    monkeypatch.setattr(portrait, "PORTRAIT_PIXELS", 100)
    assert "pixels" in upload(solo, jpeg()).json()["message"]
    assert solo.see(solo.sheet)["portrait"] is None


def test_a_portrait_is_outside_the_journal_and_can_be_removed(solo, jpeg):
    assert ok(upload(solo, jpeg()))["entry"] is None
    assert "portrait.jpg?v=" in solo.page(f"/characters/{solo.sheet}/")
    solo.do(solo.sheet, "remove_portrait")
    assert solo.get(f"characters/{solo.sheet}/portrait").status_code == 404
