"""The articles' rulings as one Markdown page, which can be read without the app."""

from acks_desktop.rules.reference.articles import chapters
from acks_desktop.rules.reference.setting import ruling_in_plain
from acks_desktop.rules.rulebook import standard_rulebook

_PREFACE = """\
# Rulings

Where the rules are silent or disagree, the app makes a ruling. These are model-labelled readings of the text, and are
not the publisher's. Code and data cite a ruling by its id, and many can be changed as
[house rules](docs/house-rules.md).

Each ruling is also in its article in [the Library](docs/library.md). `packaging/list_rulings.py` writes this page from
`data/reference/`, so change them there.
"""


def rulings_in_markdown() -> str:
    blocks = [_PREFACE]
    for chapter in chapters():
        ruled = [each for each in chapter.articles if each.rulings]
        if ruled:
            blocks.append(f"## {chapter.title}\n")
        for article in ruled:
            blocks.append(f"### {article.name}\n")
            blocks.append("".join(f"- {ruling_in_plain(each, standard_rulebook())}\n" for each in article.rulings))
    return "\n".join(blocks)
