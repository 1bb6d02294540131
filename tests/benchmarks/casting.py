"""A fireball on 50 targets, from Enter to the repainted fight. Run: python -m tests.benchmarks.casting"""

import os
from statistics import median

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.adventure.casting.offer import User
from acks_desktop.campaign.adventure.casting.spells import key_of
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.ui.panels.casting import CastDialog
from acks_desktop.ui.shell.window import MainWindow
from acks_desktop.ui.theme import apply_theme
from tests.benchmarks.measuring import scratch, seconds
from tests.fights import Fray, recruit

TARGETS = 50
RUNS = 9


def main():
    app = QApplication([])
    apply_theme("light")
    with scratch() as folder:
        with Campaign.create(folder / "fight.acks") as campaign, campaign.step("Muster") as tx:
            mage = recruit(tx, "Ida", "mage", level=11)
            add_spell(tx, mage, "Fireball")
            Fray(tx, Foe("ogre", TARGETS, hp=(900,)))
        window = MainWindow()
        window.show()
        window.files.open(folder / "fight.acks")
        desk = window.workspace.desk
        desk.go(Link(Subject.COMBAT, 1))
        app.processEvents()

        def aim():
            CastDialog(window, desk, {User(mage): "Ida"}, key_of("Fireball")).open()
            app.processEvents()

        def cast():
            app.activeModalWidget().submit()
            app.processEvents()

        odds, results = map(median, zip(*((seconds(aim), seconds(cast)) for _ in range(RUNS)), strict=True))
        print(f"The odds for {TARGETS} targets {odds * 1000:.0f} ms; the result {results * 1000:.0f} ms")
        window.close()


if __name__ == "__main__":
    main()
