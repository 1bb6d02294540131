"""What comes to a boss: followers, experience, and the discontent of underbosses."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from acks_desktop.campaign.base.decisions import ask, withdraw
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.topic import Choice
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds.crews import Muster
from acks_desktop.campaign.land.guilds.members import head_count, superiors
from acks_desktop.campaign.people.hirelings.henchman_actions import roll_loyalty
from acks_desktop.campaign.people.hirelings.queries import wage_of
from acks_desktop.campaign.people.roster.earning import earn
from acks_desktop.campaign.people.roster.queries import level_earned_by
from acks_desktop.campaign.records.overrides.queries import Overrides, overrides_by_subject
from acks_desktop.core.errors import Refusal
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.rules.guilds.syndicates import controlled_members, loyalty_penalty
from acks_desktop.rules.roster.earning import over_threshold
from acks_desktop.rules.roster.levels import xp_for_level
from acks_desktop.store.tables.guilds import Crew, Syndicate
from acks_desktop.store.tables.roster import Character

KINDS = {
    "take": "Hijinks",
    "table": "By the income table",
    "hoard": "Hoards looted",
    "damages": "Damages",
    "wages": "Wages",
    "defence": "Attorneys and bribes",
    "fines": "Fines",
    "care": "Healing and other costs",
}


@dataclass(slots=True, eq=False)
class Branch:
    """A syndicate's place in its guild."""

    syndicate: Syndicate
    superiors: list[int]
    members: int
    over: "Branch | None" = None
    under: list["Branch"] = field(default_factory=list)
    controlled: int = 0
    overrides: Overrides = field(default_factory=dict)
    ordered: int = 0  # of its own and its underbosses' members, by those above its boss

    def family(self) -> list["Branch"]:
        return [self, *(each for branch in self.under for each in branch.family())]


def branches(view: View, syndicates: Sequence[Syndicate]) -> dict[int, Branch]:
    """By id. Each is under its boss's first syndicate, or else that of the nearest employer who has one."""
    found = {each.id: Branch(each, superiors(view, each.boss_id), head_count(view, each.id)) for each in syndicates}
    first = {branch.syndicate.boss_id: branch for branch in reversed(found.values())}
    for branch in found.values():
        above = (first.get(boss) for boss in (branch.syndicate.boss_id, *branch.superiors) if boss)
        branch.over = next((each for each in above if each and each is not branch), None)
        if branch.over:
            branch.over.under.append(branch)
    overrides = overrides_by_subject(view, Subject.SYNDICATE)
    orders = view.rows(
        "SELECT syndicate_id, patron_id, sum(json_array_length(xp)) FROM crew"
        " WHERE patron_id > 0 AND (hijink != '' OR by_table) GROUP BY 1, 2"
    )
    for top in (branch for branch in found.values() if not branch.over):
        for branch in reversed(top.family()):
            under = (each.controlled for each in branch.under)
            branch.controlled = controlled_members(branch.members, under, view.book.guilds)
            branch.overrides = overrides.get(branch.syndicate.id, {})
            branch.controlled, _ = branch.overrides.get("control", (branch.controlled, ""))
            ids = {each.syndicate.id for each in branch.family()}
            branch.ordered = sum(n for each, patron, n in orders if each in ids and patron in branch.superiors)
    return found


def strain_on(view: View, branch: Branch) -> int | None:
    """The modifier of the loyalty roll that the standing orders call for, if they call for one."""
    is_second = branch.over and branch.over.syndicate.boss_id == branch.syndicate.boss_id
    return None if is_second else loyalty_penalty(branch.ordered, branch.controlled, view.book.guilds)


def weigh_underbosses(tx: Tx, syndicates: Sequence[Syndicate]) -> None:
    for branch in branches(tx, syndicates).values():
        syndicate = branch.syndicate
        strain = strain_on(tx, branch)
        if strain is not None:
            if syndicate.strain is not None:
                roll_for_underboss(tx, syndicate.id)
            syndicate.strain = strain
            question = (
                f"{tx.get(Character, syndicate.boss_id or 0).name} controls {count(branch.controlled, 'member')}, and "
                f"{figure(branch.ordered)} of them had orders from above. That calls for a loyalty roll"
            )
            ask(tx, UNDERBOSS.kind, syndicate.id, f"{question}{f' at {signed(strain)}' if strain else ''}.")


def roll_for_underboss(tx: Tx, syndicate_id: int, option: str = "roll", real: Sequence[int] = ()) -> None:
    syndicate = tx.get(Syndicate, syndicate_id)
    strain = syndicate.strain or 0
    syndicate.strain = None
    withdraw(tx, UNDERBOSS.kind, syndicate_id)
    boss = tx.get(Character, syndicate.boss_id) if syndicate.boss_id else None
    if option == "roll" and boss and boss.employer_id:
        roll_loyalty(tx, boss.id, max(-20, strain), real)
        if not boss.employer_id:
            tx.note(
                "guilds", f"{boss.name} took {syndicate.name} out of the guild", Link(Subject.SYNDICATE, syndicate_id)
            )


UNDERBOSS = Choice("underboss", Syndicate, {"roll": "Roll for loyalty", "pass": "Let it pass"}, roll_for_underboss)


@marks_house_rules
def hijink_income(view: View, boss: Character, month: int) -> Line:
    """From every syndicate. The wages of henchmen who are members count, though they are paid with the household's."""
    rows = view.rows(
        "SELECT kind, sum(amount) FROM booking WHERE book = 'syndicate' AND period = ? AND purse_id = ?"
        " AND owner_id IN (SELECT id FROM syndicate WHERE boss_id > 0) GROUP BY 1",
        month,
        boss.purse_id,
    )
    henchmen = view.rows(
        "SELECT c.level, c.wage FROM crew JOIN character c ON c.id = character_id"
        " WHERE employer_id = ? AND draws_wage AND NOT dead AND hijink != ''",
        boss.id,
    )
    parts = [Line(name, dict(rows).get(kind, 0), Unit.MONEY) for kind, name in KINDS.items()]
    fees = Line("Henchmen's wages", -sum(wage_of(view, *each) for each in henchmen), Unit.MONEY)
    return tally("Hijink income", [*parts, fees], Unit.MONEY, rule="Experience from Hijinks")


def reward(tx: Tx, syndicates: Sequence[Syndicate], month: int) -> None:
    """Everyone who may have had a take: each boss, and those above."""
    earners = {each for own in syndicates for each in (own.boss_id or 0, *superiors(tx, own.boss_id))}
    for boss in (tx.get(Character, each) for each in sorted(earners)):
        earn(
            tx,
            boss.id,
            over_threshold("Hijinks", hijink_income(tx, boss, month).value, level_earned_by(tx, boss), tx.book),
            "hijinks",
        )


def draw_followers(tx: Tx, syndicate: Syndicate, real: Sequence[int] = ()) -> None:
    """To a boss's first hideout: some once the level is reached, and more for each level after that."""
    rules = tx.book.guilds
    boss = tx.get(Character, syndicate.boss_id or 0)
    first = tx.value("SELECT id FROM syndicate WHERE boss_id = ? ORDER BY follower_level DESC, id", boss.id)
    is_due = boss.level >= max(rules.followers_from, syndicate.follower_level + 1)
    if not (is_due and syndicate.hideout and boss.class_key in rules.boss_classes and first == syndicate.id):
        return
    gained = boss.level - syndicate.follower_level
    dice = [rules.later_followers] * gained if syndicate.follower_level else [rules.first_followers]
    cup = tx.free_cup(real) if real else tx.cup("hideout followers", syndicate.id)
    link = Link(Subject.SYNDICATE, syndicate.id)
    number = sum(each.roll(cup) for each in dice)
    syndicate.follower_level = boss.level
    tx.offer_roll("hideout followers", syndicate.id, cup, f"{boss.name}: followers", figure(number))
    tx.log_roll(cup, f"The followers of {boss.name}: {' + '.join(map(str, dice))} came to {number}", link)
    tx.note("guilds", f"{count(number, 'follower')} of {boss.name} joined {syndicate.name}", link)
    enrol(tx, syndicate, boss.class_key, 1, number)


def home_domain(view: View, syndicate: Syndicate) -> int | None:
    """The domain that new members work against: the one that holds the town, unless the boss rules it."""
    domain_id: int | None = view.value(
        "SELECT domain.id FROM market LEFT JOIN town ON market_id = market.id LEFT JOIN claim USING (map_id, col, row)"
        " JOIN domain ON domain.id = coalesce(town.domain_id, claim.domain_id)"
        " WHERE market.id = ? AND ruler_id IS NOT ?",
        syndicate.market_id,
        syndicate.boss_id or 0,
    )
    return domain_id


def enrol(tx: Tx, syndicate: Syndicate, class_key: str, level: int, number: int, **traits: object) -> int:
    """Gives the crew that they are in."""
    like = Crew(syndicate_id=syndicate.id, class_key=class_key, level=level, domain_id=home_domain(tx, syndicate))
    muster = Muster(tx, syndicate.id)
    crew_id = muster.join(like, [xp_for_level(tx.book.classes[class_key], level) or 0] * number, **traits)
    muster.save()
    return crew_id


def able_boss(tx: Tx, boss_id: int | None) -> Character:
    if not boss_id:
        raise Refusal("Choose a boss from the roster.", field="boss_id")
    boss = tx.get(Character, boss_id)
    if boss.dead:
        raise Refusal(f"{boss.name} is dead.", field="boss_id")
    if boss.class_key not in tx.book.guilds.boss_classes:
        names = ", ".join(tx.book.classes[key].name for key in tx.book.guilds.boss_classes)
        tx.warn(f"Hideouts are for these classes: {names} (Hideouts and Hijinks).")
    if tx.first(Syndicate, boss_id=boss_id):
        tx.warn(f"{boss.name} can manage only one syndicate; appoint an underboss (Managing a Criminal Guild).")
    return boss
