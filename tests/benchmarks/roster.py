"""Sheets, a packet, and a roster of 5,000. Run: python -m tests.benchmarks.roster"""

import os
from functools import partial
from statistics import median

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

from acks_desktop.campaign.demos.ready_made import create_demo
from acks_desktop.campaign.people.roster.actions import add_characters
from acks_desktop.campaign.people.roster.creation_actions import generate_npc
from acks_desktop.campaign.people.roster.spell_actions import add_spell
from acks_desktop.campaign.records.journal.players import player_named
from acks_desktop.campaign.reference.packets.packet import packet_for
from acks_desktop.campaign.reference.sheets import printed_sheets
from acks_desktop.pdf.sheet import character_sheets
from acks_desktop.ui.maps.exports import packet_pdf
from acks_desktop.ui.shell.window import MainWindow
from acks_desktop.ui.theme import apply_theme
from tests.benchmarks.measuring import scratch, seconds
from tests.support import ask, character, do


def export(campaign, ids):
    return character_sheets(ask(campaign, printed_sheets, ids, for_players=True))


def packet(campaign, player):
    return packet_pdf(ask(campaign, lambda view: packet_for(view, player_named(view, player))))


def learn_up_to(tx, caster, number):
    known = {name for (name,) in tx.rows("SELECT name FROM knownspell WHERE character_id = ?", caster)}
    others = [each.name for each in tx.book.spells.values() if "arcane" in each.levels and each.name not in known]
    for name in others[: number - len(known)]:
        add_spell(tx, caster, name)


def painted(window, change):
    return seconds(lambda: (change(), QApplication.processEvents(), window.repaint()))


if __name__ == "__main__":
    app = QApplication([])
    apply_theme("light")
    with scratch() as folder:
        campaign = create_demo(folder / "demo.acks")
        classes = [(key, kind.top_level) for key, kind in campaign.book.classes.items() if kind.first_level]
        mage = ask(campaign, character, "Ilvane the Grey").id
        print(
            "The demo's level 11 mage: "
            f"{median(seconds(partial(export, campaign, [mage])) for _ in range(9)):.3f} s a sheet"
        )
        with campaign.step("Study") as tx:
            learn_up_to(tx, mage, 34)
        print(f"With 34 spells: {median(seconds(partial(export, campaign, [mage])) for _ in range(9)):.3f} s a sheet")
        print(f"The fighter's packet: {median(seconds(partial(packet, campaign, 'Ines')) for _ in range(3)):.2f} s")
        with campaign.step("NPCs") as tx:
            npcs = [generate_npc(tx, classes[n % 12][0], n % classes[n % 12][1] + 1) for n in range(200)]
        print(f"200 complete NPCs of every class and level: {seconds(partial(export, campaign, npcs)):.2f} s")
        do(campaign, add_characters, [{"name": f"Extra {n}", "class_key": classes[n % 12][0]} for n in range(4792)])
        window = MainWindow()
        window.show()
        window.show_campaign(campaign)
        times = {"open": painted(window, partial(window.workspace.turn_to, "character"))}
        screen = window.workspace.current
        grouping = screen.findChild(QComboBox, "grouping")
        search = screen.findChild(QLineEdit, "filter")
        times["sort"] = painted(
            window, partial(screen.table.header().setSortIndicator, 1, Qt.SortOrder.DescendingOrder)
        )
        grouping.setCurrentText("By class")
        times["group"] = painted(window, partial(grouping.activated.emit, grouping.currentIndex()))
        times["filter"] = painted(window, partial(search.setText, "mage"))
        print("5,000 characters: " + ", ".join(f"{name} {time:.2f} s" for name, time in times.items()))
        window.close()
