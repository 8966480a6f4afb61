import io

import pytest
from PIL import Image


@pytest.fixture
def jpeg():
    """Makes a photo that is red on the left and blue on the right."""

    def make(size=(64, 48), kind="JPEG", **options):
        image = Image.new("RGB", size, "blue")
        image.paste("red", (0, 0, size[0] // 2, size[1]))
        file = io.BytesIO()
        image.save(file, kind, **options)
        return file.getvalue()

    return make
