"""Write RULINGS.md from the articles in data/reference/."""

from pathlib import Path

from acks_desktop.rules.reference.listing import rulings_in_markdown

if __name__ == "__main__":
    page = Path(__file__).resolve().parent.parent / "RULINGS.md"
    page.write_text(rulings_in_markdown(), encoding="utf-8", newline="\n")
