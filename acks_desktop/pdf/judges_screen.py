"""The judge's reference pages, with the campaign's house rules in place."""

from collections.abc import Iterator, Sequence

from reportlab.platypus import Flowable, KeepTogether

from acks_desktop.pdf.document import Document, bind, parts_for
from acks_desktop.pdf.parts import Parts
from acks_desktop.rules.reference.articles import article_named
from acks_desktop.rules.reference.page import Page, PageTable, Paragraph, in_plain
from acks_desktop.rules.reference.setting import page_of
from acks_desktop.rules.rulebook import Rulebook

SHEETS = {
    "The combat round": ("The Combat Round", "How to Attack", "Charging", "Defensive Movement", "Cleaving"),
    "Special maneuvers": ("Special Maneuvers", "Brawling", "Force Back", "Knock Down", "Overrun", "Wrestling"),
    "Reactions and morale": ("Surprise", "Reactions", "Morale Rolls", "Henchman Loyalty"),
    "Mortal Wounds": ("Mortal Wounds",),
    "Tampering with Mortality": ("Tampering with Mortality",),
    "Travel": ("Time and Wilderness Movement", "Getting Lost", "Rations and Foraging", "Rest", "Light and Darkness"),
    "Encounters": (
        "Wandering Monsters in the Wilderness",
        "Encounter Distance",
        "Chases in the Wilderness",
        "Wandering Monsters in the Dungeon",
    ),
    "The domain month": ("The Domain Month", "Collecting Revenue", "Paying Expenses", "Favors and Duties"),
    "A domain's growth and morale": ("Growing the Domain", "Keeping the Peace", "Garrisons and Morale"),
}
_LEFT_OUT = ("Encounters: ", "Monster Level on ", "Character Attack Throws")  # long, and seldom wanted at a glance
_SHORT = 34  # letters in a row of two cells, up to which rows are set side by side
_WIDEST = 100  # letters, beyond which a column takes no more room


def _is_labelled(paragraph: Paragraph) -> bool:
    return paragraph.words[0].is_bold and paragraph.words[0].text.endswith(":")


def _paragraph(parts: Parts, paragraph: Paragraph, *, as_entry: bool) -> list[Flowable]:
    first, *rest = paragraph.words
    if as_entry:
        return [parts.entry(first.text.removesuffix(":"), in_plain(tuple(rest)).strip())]
    return parts.prose(f"{'• ' if paragraph.is_item else ''}{in_plain(paragraph.words)}")


def _table(parts: Parts, table: PageTable) -> Flowable:
    headings = list(table.headings)
    rows = [list(map(in_plain, row.cells)) for row in table.rows]
    longest = max(len("".join(row)) for row in (headings, *rows))
    abreast = 1 if len(headings) > 2 or len(rows) < 5 else 3 if longest <= _SHORT else 2 if longest < 2 * _SHORT else 1
    down = -(-len(rows) // abreast)
    rows += [[""] * len(headings)] * (down * abreast - len(rows))
    shares = [min(_WIDEST, max(map(len, column))) + 4 for column in zip(headings, *rows, strict=True)]
    if table.across:
        shares = [12, 24, *[20] * (len(headings) - 2)]
    side_by_side = [[cell for row in rows[place::down] for cell in row] for place in range(down)]
    return parts.table(list(zip(headings, shares, strict=True)) * abreast, side_by_side)


def _article(parts: Parts, page: Page, *, has_heading: bool) -> Iterator[Flowable]:
    if has_heading:
        yield from parts.heading(page.name)
    has_entries = all(_is_labelled(each) for each in page.paragraphs if each.is_item)
    for paragraph in page.paragraphs:
        yield from _paragraph(parts, paragraph, as_entry=has_entries and paragraph.is_item)
    for place, table in enumerate(each for each in page.tables if each.rows):
        heading = parts.heading(table.name) if place else []
        yield KeepTogether([*heading, _table(parts, table), *parts.prose(table.note)])
    for ruling in page.rulings:
        yield from (parts.entry("Ruling", span.text.strip()) for span in ruling if span.is_bold)


def _sheet(parts: Parts, title: str, subtitle: str, pages: Sequence[Page]) -> tuple[str, list[Flowable]]:
    body = [
        flowable for page in pages for flowable in _article(parts, page, has_heading=page.name.lower() != title.lower())
    ]
    return title, [*parts.title(title, subtitle), *body]


def _page(name: str, book: Rulebook) -> Page:
    article = article_named(name)
    assert article
    page = page_of(article, book)
    return page._replace(tables=tuple(each for each in page.tables if not each.name.startswith(_LEFT_OUT)))


def judges_screen(book: Rulebook, campaign: str = "", paper: str = "letter", pinned: Sequence[Page] = ()) -> Document:
    parts = parts_for(paper)
    marks = "A house rule is followed by the book's value" if book.changes else ""
    subtitle = " · ".join(filter(None, (campaign, marks)))
    sheets = {title: [_page(name, book) for name in names] for title, names in SHEETS.items()}
    if pinned:
        sheets["Pinned"] = list(pinned)
    chapters = [_sheet(parts, title, subtitle, pages) for title, pages in sheets.items()]
    return bind("The judge's screen", paper, parts, chapters, numbered_through=True)
