"""Pages, with their footers and bookmarks, and the finished file."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate

from acks_desktop import APP_NAME, COMPATIBILITY
from acks_desktop.core.files import draft_of
from acks_desktop.pdf.fonts import ITALIC, REGULAR, Typesetter
from acks_desktop.pdf.parts import GREY, Parts, draw_fitted

rl_config.useA85 = 0  # writing streams as ASCII is slow, and adds a quarter to their size
Size = tuple[float, float]
PAPERS = {"letter": LETTER, "a4": A4}
MARGIN = 40
_FOOTER = 14


@dataclass(frozen=True, slots=True)
class Document:
    content: bytes
    warnings: list[str]

    def save(self, path: Path) -> None:
        """An existing file is replaced only by a complete one."""
        with draft_of(path, overwrite=True) as draft:
            draft.write_bytes(self.content)


class _ChapterStart(Flowable):
    def __init__(self, title: str, counts_afresh: bool) -> None:
        super().__init__()
        self.counts_afresh = counts_afresh
        self.title = title

    def wrap(self, *_: float) -> tuple[float, float]:
        return 0, 0

    def draw(self) -> None:
        key = f"page{self.canv.getPageNumber()}"
        self.canv.bookmarkPage(key)
        self.canv.addOutlineEntry(self.title, key)


class _Pages(BaseDocTemplate):
    def __init__(self, out: io.BytesIO, title: str, sizes: Sequence[Size], setter: Typesetter, credit: str) -> None:
        super().__init__(out, pagesize=sizes[0], title=title, author="", creator=APP_NAME, initialFontName=REGULAR)
        for width, height in dict.fromkeys(sizes):
            body = Frame(MARGIN, MARGIN + _FOOTER, width - 2 * MARGIN, height - 2 * MARGIN - _FOOTER, 0, 0, 0, 0)
            size = (width, height)
            self.addPageTemplates([PageTemplate(str(size), [body], onPageEnd=self._footer, pagesize=size)])
        self._setter = setter
        self._credit = credit
        self._chapter = ""
        self._first_page = 1

    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, _ChapterStart):
            self._chapter = flowable.title
            if flowable.counts_afresh:
                self._first_page = self.page

    def _footer(self, canvas: Canvas, _: Any) -> None:
        right = self.pageTemplate.pagesize[0] - MARGIN
        canvas.setFillColor(GREY)
        label = f"{self._chapter} · page {self.page - self._first_page + 1}"
        draw_fitted(canvas, self._setter, label, MARGIN, MARGIN - 4, right - MARGIN - 240, REGULAR, 8)
        canvas.setFont(ITALIC, 7)
        canvas.drawRightString(right, MARGIN - 4, self._credit)


def parts_for(paper: str) -> Parts:
    width, height = PAPERS[paper]
    return Parts(width - 2 * MARGIN, height - 2 * MARGIN - _FOOTER)


def bind(
    title: str,
    paper: str,
    parts: Parts,
    chapters: Sequence[tuple[str, list[Flowable]]],
    credit: str = COMPATIBILITY,
    *,
    sizes: Sequence[Size] = (),
    numbered_through: bool = False,
) -> Document:
    """Each chapter starts a page, and has a bookmark. The first chapters may have `sizes` of their own."""
    pages = [*sizes, *(PAPERS[paper] for _ in chapters[len(sizes) :])]
    story: list[Flowable] = []
    for (name, flowables), size in zip(chapters, pages, strict=True):
        if story:
            story += [NextPageTemplate(str(size)), PageBreak()]
        story += [_ChapterStart(name, not numbered_through), *flowables]
    out = io.BytesIO()
    _Pages(out, title, pages or [PAPERS[paper]], parts.setter, credit).build(story)
    return Document(out.getvalue(), parts.warnings + parts.setter.warnings)
