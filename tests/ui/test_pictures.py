import io

import pytest
from PIL import Image

from acks_desktop.core.errors import Refusal
from acks_desktop.ui.maps.atlas import tracing_picture
from acks_desktop.ui.screens.roster.details import portrait_from


def picture(kind, mode, size):
    saved = io.BytesIO()
    Image.new(mode, size).save(saved, kind)
    return saved.getvalue()


def test_a_picture_of_too_many_pixels_is_refused_with_its_size_and_the_limit(qapp, tmp_path):
    content = picture("PNG", "1", (10_000, 8_000))
    (tmp_path / "scan.png").write_bytes(content)
    told = "scan.png is 10,000 × 8,000 pixels, and the most that can be read is 67 million"
    with pytest.raises(Refusal, match=told):
        tracing_picture(content, "scan.png")
    with pytest.raises(Refusal, match=told):
        portrait_from(tmp_path / "scan.png")


def test_a_jpeg_of_that_size_is_shrunk_as_it_is_read(qapp, tmp_path):
    (tmp_path / "scan.jpg").write_bytes(picture("JPEG", "L", (10_000, 8_000)))
    assert Image.open(io.BytesIO(portrait_from(tmp_path / "scan.jpg"))).size == (600, 480)


def test_a_thin_picture_keeps_a_row_of_pixels(qapp):
    assert tracing_picture(picture("PNG", "L", (10_000, 1))).size().toTuple() == (4096, 1)


def test_what_is_not_a_picture_is_refused_with_the_cause(qapp):
    with pytest.raises(Refusal, match=r"notes\.png cannot be read as a picture: unsupported image format"):
        tracing_picture(b"Some notes", "notes.png")
