"""Reading XML without entities or outside files, and turning a note's HTML into plain text."""

import html
import re
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException  # type: ignore[import-untyped]
from defusedxml.ElementTree import XMLParser  # type: ignore[import-untyped]

from acks_desktop.exchange.maps.limits import MOST_HEXES, Unreadable, check_size, whole_in

MOST_TAGS = 2 * MOST_HEXES
DEEPEST = 100
_SIZES = {"tiles": ("tilesWide", "tilesHigh"), "map": ("width", "height")}
_UNSEEN = re.compile(r"<(script|style|head)\b[^<>]*>.*?(?:</\1\s*>|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL | re.IGNORECASE)
_BREAK = re.compile(r"<br\b[^<>]*>|</?(?:p|div|li|tr|h[1-6])\b[^<>]*>", re.IGNORECASE)


class _Builder(TreeBuilder):
    """Stops at the tag that gives a map's size, if that is too large."""

    depth = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth += 1
        if self.depth > DEEPEST:
            raise Unreadable(f"is not a map: its XML is nested more than {DEEPEST} deep.")
        if tag in _SIZES and _SIZES[tag][0] in attrs and attrs.get("infinite") != "1":
            check_size(*(whole_in(attrs.get(key), f"the map's {key}") for key in _SIZES[tag]))
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def parse_xml(text: str) -> Element:
    if text.count("<") > MOST_TAGS:
        raise Unreadable(f"has more than {MOST_TAGS:,} XML tags, the most that can be read.")
    parser = XMLParser(target=_Builder())
    try:
        parser.feed(text.lstrip())
        root: Element = parser.close()
    except DefusedXmlException:
        raise Unreadable("declares XML entities, which are never expanded. Save it again from its mapper.") from None
    except ParseError as error:
        raise Unreadable(f"is damaged or cut short: its XML cannot be read ({error}).") from None
    return root


def plain_text(page: str) -> str:
    """Tags go first and entities after, so that a typed `<` survives."""
    text = re.sub(r"</t[dh]>", " ", _BREAK.sub("\n", _UNSEEN.sub("", page)))
    text = re.sub(r"&#(\d{8,})", "\ufffd", re.sub(r"<[A-Za-z/!?][^<>]*>", "", text))  # far past the last character
    return "\n".join(filter(None, (" ".join(line.split()) for line in html.unescape(text).split("\n"))))
