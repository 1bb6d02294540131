"""Redraw the manual's pictures from the demo. Run it in an environment that has the app's packages."""

import os
import sys
import tempfile
from pathlib import Path

from acks_desktop.campaign.base.links import Subject

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))
os.environ["QT_QPA_PLATFORM"] = "offscreen"


def draw(folder: Path) -> None:
    from PIL import Image
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtPdf import QPdfDocument
    from PySide6.QtWidgets import QApplication, QDialog, QWidget

    from acks_desktop.campaign.base.links import Link
    from acks_desktop.campaign.base.naming import ids_named
    from acks_desktop.campaign.demos.ready_made import create_demo
    from acks_desktop.campaign.reference.sheets import printed_sheets
    from acks_desktop.pdf.sheet import character_sheets
    from acks_desktop.ui.maps.view import MapView
    from acks_desktop.ui.shell.window import MainWindow
    from acks_desktop.ui.theme import apply_theme
    from acks_desktop.ui.widgets.tables import Table

    def save(name: str, picture: QImage) -> None:
        picture.save(str(folder / "full.png"))
        Image.open(folder / "full.png").convert("RGB").quantize(
            dither=Image.Dither.NONE, method=Image.Quantize.FASTOCTREE
        ).save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)

    def shoot(name: str, widget: QWidget) -> None:
        for _ in range(3):
            QApplication.processEvents()
        save(name, widget.grab().toImage())

    def explain(inside: QWidget, key: str) -> None:
        table = next(each for each in inside.findChildren(Table) if each.accessibleName() == "Statement")
        table.select(key)
        table.picked.emit(table.current())

    application = QApplication([])
    apply_theme("light")
    window = MainWindow()
    window.show_campaign(create_demo(folder / "The Ashen Marches.acks"))
    window.show()
    space = window.workspace
    assert space
    with space.desk.read() as view:
        (harrowmark,) = ids_named(view, "domain", ["Harrowmark"])
        sheets = printed_sheets(view.as_players_see_it(), ids_named(view, "character", ["Maud Ferrers"]))
    shoot("today", window)
    space.desk.go(Link(Subject.MAP))
    application.processEvents()
    space.current.findChildren(MapView)[0].centre_on((15, 15), 21)
    space.current.findChildren(MapView)[0].select((22, 21))
    shoot("map", window)
    space.desk.go(Link(Subject.DOMAIN, harrowmark))
    explain(space.current, "liege_tax")
    shoot("ledger", window)
    space.clock.review_month()
    explain(review := window.findChildren(QDialog)[-1], "festival")
    shoot("review", review)
    character_sheets(sheets).save(folder / "sheet.pdf")
    pdf = QPdfDocument()
    paper = QImage(QSize(850, 1100), QImage.Format.Format_RGB32)
    pdf.load(str(folder / "sheet.pdf"))
    paper.fill("white")
    with QPainter(paper) as painter:
        painter.drawImage(0, 0, pdf.render(0, paper.size()))
    save("sheet", paper)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ACKS_DESKTOP_HOME"] = scratch
        draw(Path(scratch))
