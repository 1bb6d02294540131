import re

from hypothesis import strategies as st

ODD = ["", "0", "-1", "7", "1e9", "1e999", "nan", "9" * 30, "9" * 5000, "0.5", "²", "٣", "é", *'-.,;"<>&\t\n\0']


@st.composite
def mangled(draw, text, save):
    """Values swapped for odd ones, pieces lost or repeated, and then perhaps the saved bytes cut or spoilt."""
    pieces = re.findall(r"\w+|\W", text)
    numbers = [place for place, piece in enumerate(pieces) if piece.isdigit()]
    for _ in range(draw(st.integers(1, 3))):
        place = draw(st.sampled_from(numbers) | st.integers(0, len(pieces) - 1))
        pieces[place] = draw(st.sampled_from(ODD) | st.sampled_from(pieces))
    raw = save("".join(pieces))
    if draw(st.integers(0, 4)) == 4:
        cut = draw(st.integers(0, len(raw)))
        raw = raw[:cut] + draw(st.sampled_from([b"", b"\xff" + raw[cut + 1 :], raw[cut + 40 :]]))
    return raw
