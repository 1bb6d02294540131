"""What is lost, what stands in for it, and where each figure came from."""

from typing import NamedTuple

from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.qualities.game_in_play import game_of
from acks_desktop.qualities.game import ASSUMED, BLANK, FOUND, OWN, STATED, Number, gaps
from acks_desktop.qualities.tables import Gap, standard_rules
from acks_desktop.qualities.trials import price_a_carat
from acks_desktop.store.tables.qualities import Jewel, Monster

MONSTER_STATISTICS = {
    "courage": "Courage",
    "vitality": "Vitality",
    "attack": "Attack",
    "defence": "Defence",
    "protection": "Protection",
    "damage": "Damage",
    "later_damage": "Later attacks do",
    "attacks": "Attacks a round",
    "monster_level": "Monster Level",
}


class Filled(NamedTuple):
    key: str
    gap: Gap
    number: Number


class JewelRow(NamedTuple):
    roll: int
    name: str
    silver: int
    source: str


def lost_numbers(view: View) -> list[Filled]:
    game = game_of(view)
    rows = [Filled(key, gap, game.number(key)) for key, gap in gaps().items()]
    return sorted(rows, key=lambda row: row.gap.topic == "Levels")


def jewels(view: View) -> list[JewelRow]:
    rules = standard_rules()
    rows = []
    for jewel in view.all(Jewel):
        source = ASSUMED if rules.jewels.table[jewel.id] == (jewel.name, jewel.silver) else OWN
        if price_a_carat(jewel.name, jewel.silver, rules).source == STATED:
            source = "Only the roll is assumed" if source == ASSUMED else "The game's price"
        rows.append(JewelRow(jewel.id, jewel.name, jewel.silver, source))
    return rows


def monsters(view: View) -> list[Monster]:
    return view.all(Monster)


def source_of(monster: Monster, statistic: str) -> str:
    value = getattr(monster, statistic)
    kind = standard_rules().monsters.get(monster.key)
    if value is None:
        return "The same" if statistic == "later_damage" else BLANK
    if value == getattr(kind, statistic, None):
        return STATED
    return FOUND if kind and value == kind.found.get(statistic) else OWN
