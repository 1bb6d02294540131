"""What the window shows while no campaign is open."""

from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from acks_desktop import APP_NAME, COMPATIBILITY
from acks_desktop.core.paths import bundled
from acks_desktop.ui.icons import icon
from acks_desktop.ui.preferences import recent_campaigns
from acks_desktop.ui.shell.files import Files
from acks_desktop.ui.widgets.basics import GAP, STRETCH, Part, Pressable, button, column, holding, label, row, yielding


class Welcome(QWidget):
    def __init__(self, files: Files) -> None:
        super().__init__()
        crest = label()
        crest.setPixmap(QIcon(str(bundled("resources", "icon.svg"))).pixmap(88, 88))
        name = column(
            STRETCH,
            label(APP_NAME, "display"),
            label("The map, the ledger, the roster and the research, on one calendar.", "muted"),
            STRETCH,
            gap=0,
        )
        starts = row(gap=2 * GAP)
        for symbol, title, purpose, start in (
            ("compass-outline", "Open the demo", "A borderland duchy, a party and five months of play.", files.demo),
            ("earth", "New world", "A map, a realm and its dungeons, made from a seed.", files.new_world),
            ("file-plus-outline", "New campaign", "Start empty, then draw or import your map and domains.", files.new),
            ("folder-open-outline", "Open a campaign", "One file holds everything, and saves itself.", files.choose),
        ):
            card = Pressable("card")
            picture = label()
            picture.setPixmap(icon(symbol, "accent").pixmap(32, 32))
            card.setAccessibleName(title)
            card.setLayout(
                column(
                    picture, label(title, "heading"), label(purpose, "muted", wrap=True), STRETCH, margin=2 * GAP, gap=4
                )
            )
            card.pressed.connect(start)
            starts.addWidget(card, 1)
        recent: list[Part] = [
            row(
                button(path.stem[:50], partial(files.open, path), "history", "link"),
                (yielding(label(str(path.parent), "caption")), 1),
            )
            for path in recent_campaigns()[:5]
        ]
        second_game = row(
            button("New Qualities campaign", partial(files.new, "qualities"), "dice-d20-outline", "link"),
            label("Ulrich Kiesow's game, in James Hutchings's English.", "muted"),
            STRETCH,
            button("Restore a backup", files.restore, "backup-restore", "link"),
        )
        heading = [label("Recent", "heading")] if recent else []
        page = holding(
            column(
                STRETCH,
                row(crest, name, STRETCH, gap=2 * GAP),
                2 * GAP,
                starts,
                second_game,
                2 * GAP,
                *heading,
                *recent,
                STRETCH,
                label(COMPATIBILITY, "caption"),
            )
        )
        page.setFixedWidth(840)
        self.setLayout(row(STRETCH, page, STRETCH, margin=3 * GAP))
