"""From a key to the repainted window, in a fight of 100. Each action should show in under 50 ms.

python -m tests.benchmarks.combat [CHARACTERS]
"""

import os
import sys
from collections import defaultdict
from statistics import median

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.adventure.combat import effect_actions as effects
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import start_fight
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.demos.ready_made import create_demo
from acks_desktop.campaign.people.parties.actions import form_party
from acks_desktop.campaign.people.roster.actions import edit_character
from acks_desktop.campaign.people.roster.creation_actions import generate_npc
from acks_desktop.ui.screens.adventure.combat.tracker import Tracker
from acks_desktop.ui.shell.window import MainWindow
from acks_desktop.ui.theme import apply_theme
from tests.benchmarks.measuring import scratch, seconds

COMBATANTS = 100
ROUNDS = 4
CLASSES = ("fighter", "cleric", "thief", "mage", "explorer")
KINDS = ("orc", "gnoll", "hobgoblin", "ogre")


def make_fight(path, characters):
    """Everyone is given hit points enough to stay in it."""
    with create_demo(path) as campaign, campaign.step("Muster") as tx:
        members = [generate_npc(tx, CLASSES[each % len(CLASSES)], 9) for each in range(characters)]
        for member in members:
            edit_character(tx, member, hp=900)
        party_id = form_party(tx, "The Host", members)
        monsters = COMBATANTS - characters
        foes = [Foe(kind, (monsters + place) // len(KINDS), hp=(900,)) for place, kind in enumerate(KINDS)]
        start_fight(tx, party_id, foes)
    return party_id


def play(tracker):
    taken = defaultdict(list)
    commands = tracker.commands

    def timed(name, work):
        taken[name].append(seconds(lambda: (work(), QApplication.processEvents())))

    def enter(name, typed="", modifier=Qt.KeyboardModifier.NoModifier):
        tracker.entry.setText(typed)
        timed(name, lambda: QTest.keyClick(tracker.entry, Qt.Key.Key_Return, modifier))

    while commands.field.fight.round <= ROUNDS and tracker.step.kind != "end":
        kind = tracker.step.kind
        actor = commands.field.actor
        if kind == "attack" and not actor.character and commands.field.fight.round % 2 == 0:
            enter("a whole squad attacks", modifier=Qt.KeyboardModifier.ShiftModifier)
            continue
        enter({"prompt": "a roll that is due", "next": "next turn"}.get(kind, kind))
        if kind == "initiative":
            foes = [who.id for who in commands.field.fighters if not who.character]
            timed("change the target", lambda: QTest.keyClick(tracker.entry, Qt.Key.Key_Down))
            enter("damage", "-1")
            enter("healing", "+1")
            timed("wait", lambda: QTest.keyClick(tracker.entry, "z"))
            timed("a condition for every foe", lambda foes=foes: commands.do("Bane", effects.mark, foes, "baned", 2))
            timed(
                "a save for every foe",
                lambda foes=foes: commands.do("Fire", effects.call_for_saves, foes, "blast_breath", damage="2d6"),
            )
    return taken


def main():
    characters = int(sys.argv[1]) if len(sys.argv) > 1 else 12
    app = QApplication([])
    apply_theme("light")
    with scratch() as folder:
        party_id = make_fight(folder / "fight.acks", characters)
        window = MainWindow()
        window.resize(1366, 768)
        window.show()
        window.files.open(folder / "fight.acks")
        window.workspace.desk.go(Link(Subject.COMBAT, party_id))
        app.processEvents()
        print(f"{characters} characters and {COMBATANTS - characters} monsters")
        for name, times in play(window.findChild(Tracker)).items():
            usual = median(times) * 1000
            worst = max(times) * 1000
            print(f"{name:28}{len(times):4} times, median {usual:5.1f} ms, worst {worst:5.1f} ms")
        window.close()


if __name__ == "__main__":
    main()
