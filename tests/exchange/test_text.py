import pytest

from acks_desktop.core.errors import Refusal
from acks_desktop.exchange.text import decode


def sheet(name):
    return f"name,families\n{name},100\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["Ashby", "Zoë of Новгород"])
def test_unicode_is_read_without_a_warning(encoding, name):
    assert decode(sheet(name).replace("\n", "\r\n").encode(encoding), "a.csv") == (sheet(name), None)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "José"),
        ("cp1252", "Zoë"),
        ("cp1252", "Gull’s Rest"),
        ("cp1250", "Łódź Książęca"),
        ("cp1251", "Новгород"),
        ("cp1253", "Αθήνα και Σπάρτη"),
        ("cp1254", "Şanlıurfa Ağrı"),
        ("mac_roman", "Château d'Été"),
        ("shift_jis", "東京の城"),
    ],
)
def test_an_older_encoding_is_read_with_a_warning(encoding, name):
    text, warning = decode(sheet(name).encode(encoding), "a.csv")
    assert text == sheet(name)
    assert warning.startswith("a.csv is not in UTF-8")


def test_an_accent_far_down_a_long_file_still_counts():
    text = sheet("Ashby") * 20_000 + "Zoë,90\n"
    assert decode(text.encode(), "a.csv") == (text, None)


@pytest.mark.parametrize(
    "raw", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)), sheet("Ash").encode("utf-16")[:-1]]
)
def test_what_is_not_text_is_refused(raw):
    with pytest.raises(Refusal, match="not a text file"):
        decode(raw, "a.csv")
