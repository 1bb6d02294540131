"""Battles and sieges, as the window shows them."""

from typing import NamedTuple

from acks_desktop.campaign.adventure.war import sieges
from acks_desktop.campaign.adventure.war.battles import armies_in, lineup_of
from acks_desktop.campaign.adventure.war.queries import source_of_troops
from acks_desktop.campaign.adventure.war.troops import (
    fit_to_fight,
    initiative_of,
    morale_of,
    troops_in,
)
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.core.explain import Line, tally
from acks_desktop.core.explain import Unit as Measure
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.bestiary.statistics import stat_line
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.war import campaigning
from acks_desktop.rules.war.battle import Clash
from acks_desktop.rules.war.campaigning import SIEGE_RULE
from acks_desktop.rules.war.odds import affordable_runs, battle_odds, explain_odds
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.war import Army, Battle, BattleUnit, Siege, Unit


class ListedBattle(NamedTuple):
    id: int
    name: str
    day: int
    is_over: bool


def battles(view: View) -> list[ListedBattle]:
    query = "SELECT id, name, day, is_over FROM battle ORDER BY is_over, id DESC"
    return list(map(ListedBattle._make, view.rows(query)))


class Fighting(NamedTuple):
    """One of a battle's units, as it now stands."""

    row: BattleUnit
    standing: int
    down: int
    fled: int
    figures: Line
    title: str


def _title(view: View, row: BattleUnit, rows: list[BattleUnit]) -> str:
    """With where they are from, if their side has others of the name."""
    has_namesakes = sum((each.side, each.name) == (row.side, row.name) for each in rows) > 1
    source = (
        source_of_troops(view, troops_in(view, view.get(Unit, row.unit_id))) if has_namesakes and row.unit_id else ""
    )
    return f"{row.name} ({source})" if source else row.name


@marks_house_rules
def units_fighting(view: View, battle: Battle) -> list[Fighting]:
    rows = view.all(BattleUnit, battle_id=battle.id)

    def fighting(row: BattleUnit, standing: int, down: int = 0, fled: int = 0) -> Fighting:
        block = stat_line(Monster.model_validate(row.block), view.book)
        title = _title(view, row, rows)
        return Fighting(row, standing, down, fled, Line(title, row.men, Measure.PLAIN, block, "Battles"), title)

    if battle.is_over:
        return [fighting(row, row.men - row.dead - row.wounded - row.taken) for row in rows]
    clash = Clash(lineup_of(view, battle), 1, 0)
    clash.restore(battle.state)
    counts = zip(rows, clash.by_band(clash.standing).tolist(), clash.by_band(clash.down).tolist(), strict=True)
    return [fighting(row, standing, down, row.men - standing - down) for row, standing, down in counts]


@marks_house_rules
def leadership(view: View, battle: Battle) -> list[Line]:
    """What the leader of each side adds to morale and to initiative."""
    leaders = (armies_in(view, battle, side)[0] for side in (0, 1))
    return [line for army in leaders for line in (morale_of(view, army), initiative_of(view, army))]


@marks_house_rules
def odds_of(view: View, battle: Battle) -> list[Line]:
    """From where it now stands. They use dice of their own, so they foretell nothing of the real ones."""
    lineup = lineup_of(view, battle)
    return explain_odds(battle_odds(lineup, affordable_runs(lineup), battle.id, battle.state), lineup)


class SiegeReport(NamedTuple):
    siege: Siege
    domain: str
    army: str
    state: str
    figures: list[Line]


@marks_house_rules
def siege_report(view: View, siege_id: int) -> SiegeReport:
    siege = view.get(Siege, siege_id)
    rules = view.book.war.sieges
    army = view.get(Army, siege.army_id)
    held = sieges.defenders(view, siege)
    breaches = campaigning.breaches(siege.walls, siege.damage, rules)
    parts = [
        Line("At first", siege.walls, Measure.PLAIN, f"a point for each {gp(rules.value_a_point)} of the stronghold"),
        Line("Battered down", -siege.damage),
    ]
    each_breach = f"Each {figure(campaigning.points_a_breach(siege.walls, rules))} that are lost open a breach."
    needed = campaigning.blockade_needs(held, rules)
    is_blockaded = sieges.is_blockaded(view, siege)
    why = f"They run down only under a blockade, which takes {needed.text} men: {needed.why}"
    figures = [
        tally("Walls, shp", parts, why=each_breach, rule=SIEGE_RULE),
        campaigning.battering(sieges.weeks_shots(view, army), view.book),
        Line("Days of stores", siege.stores, Measure.PLAIN, why, SIEGE_RULE),
        Line(
            "Defenders",
            held,
            Measure.PLAIN,
            f"Fit to fight, against {figure(fit_to_fight(view, army.id))}.",
            SIEGE_RULE,
        ),
    ]
    blockade = "starving" if siege.starved_weeks else "blockaded" if is_blockaded else "not blockaded"
    state = f"Day {view.today - siege.since_day + 1}: {blockade}, {count(breaches, 'breach', 'breaches')}"
    domain = view.get(Domain, siege.domain_id).name
    return SiegeReport(siege, domain, army.name, state if siege.next_day else "Taken, and occupied", figures)


def story_of(view: View, siege: Siege) -> list[tuple[int, int, str]]:
    """Lines of the Journal, the latest first."""
    return view.rows(
        "SELECT id, day, text FROM event WHERE day >= ? AND (subject = 'siege' AND subject_id = ? OR topic = 'war'"
        " AND id IN (SELECT event_id FROM mention WHERE subject = 'domain' AND subject_id = ?)) ORDER BY id DESC",
        siege.since_day,
        siege.id,
        siege.domain_id,
    )
