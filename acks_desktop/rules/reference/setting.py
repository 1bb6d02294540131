"""Setting an article as a page, under a campaign's rules."""

import re
from collections.abc import Iterator
from functools import lru_cache

from acks_desktop.rules.house_rules.guide import rulings
from acks_desktop.rules.reference.articles import Article, article_named, articles, ruling_ids
from acks_desktop.rules.reference.figures import FIGURE, filled
from acks_desktop.rules.reference.page import Page, PageTable, Paragraph, Span, Words, in_plain
from acks_desktop.rules.reference.tables import tables_of
from acks_desktop.rules.rulebook import Rulebook, standard_rulebook

_MARKUP = re.compile(rf"(\*\*)|\[\[([^]|]+)(?:\|([^]]+))?\]\]|({FIGURE.pattern})([+%′]?)")
_BREAK = re.compile(r"\n\n|\n(?=- )")
_ITEM = "- "


def _spans(text: str, book: Rulebook) -> Iterator[Span]:
    is_bold = False
    done = 0
    for found in _MARKUP.finditer(text):
        stars, link, words, template, *_, unit = found.groups()
        yield Span(text[done : found.start()], is_bold=is_bold)
        done = found.end()
        if stars:
            is_bold = not is_bold
        elif link:
            yield Span(words or link, link=link, is_bold=is_bold)
        else:
            ours = filled(template, book) + unit
            printed = filled(template, standard_rulebook()) + unit if book.changes else ours
            yield Span(ours, "" if printed == ours else printed, is_bold=is_bold)
    yield Span(text[done:], is_bold=is_bold)


def paragraphs_of(article: Article, book: Rulebook) -> tuple[Paragraph, ...]:
    written = (" ".join(each.split()) for each in _BREAK.split(article.text.strip()))
    return tuple(
        Paragraph(tuple(span for span in _spans(each.removeprefix(_ITEM), book) if span.text), each.startswith(_ITEM))
        for each in written
    )


def ruling_in_plain(text: str, book: Rulebook) -> str:
    return in_plain(tuple(_spans(text, book)))


def _ruling(text: str, book: Rulebook) -> Words:
    """One that is a setting also says what this campaign has chosen instead."""
    spans = [span for span in _spans(text, book) if span.text]
    for setting in filter(None, map(rulings().get, ruling_ids(text))):
        if (chosen := setting.chosen(book)) != setting.usual:
            choice = filled(f"{{{setting.key}}}", book) if setting.key else chosen or "As set by house rules"
            spans.append(Span(f" In this campaign: {setting.title}: {choice}.", is_bold=True))
    return tuple(spans)


@lru_cache(1024)
def _page(name: str, book: Rulebook) -> Page:
    article = article_named(name)
    assert article
    return Page(
        name=article.name,
        brief=f"{article.chapter}, under {article.under}" if article.under else article.chapter,
        paragraphs=paragraphs_of(article, book),
        tables=tuple(table for recipe in article.tables for table in tables_of(recipe, book)),
        rulings=tuple(_ruling(each, book) for each in article.rulings),
        see=article.see,
        screen=article.screen,
    )


def page_of(article: Article, book: Rulebook) -> Page:
    return _page(article.name, book)


def tables_with_dice(book: Rulebook) -> dict[str, PageTable]:
    """By their own names, and by that of an article which has only one."""
    found: dict[str, PageTable] = {}
    for article in articles():
        if any(recipe.dice for recipe in article.tables):
            rolled = [table for table in page_of(article, book).tables if table.dice]
            found |= {article.name: rolled[0]} if len(rolled) == 1 else {}
            found |= {table.name: table for table in rolled}
    return found
