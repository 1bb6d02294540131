"""A new boss for a syndicate: by opening an untended guild, by appointment, or by force."""

from collections import Counter
from collections.abc import Sequence

from acks_desktop.campaign.base.decisions import withdraw
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, whole
from acks_desktop.campaign.land.guilds import bosses, queries
from acks_desktop.campaign.land.guilds.actions import MOST_MEMBERS
from acks_desktop.campaign.land.guilds.crews import Muster
from acks_desktop.campaign.land.guilds.members import living_boss
from acks_desktop.campaign.people.roster.creation_actions import generate_npc
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count, figure, signed
from acks_desktop.rules.guilds.syndicates import TAKEOVER_RESULTS, waverers_betray
from acks_desktop.rules.guilds.underworld import members_by_level
from acks_desktop.rules.hirelings import result_of
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.store.tables.roster import Character


def _list_members(tx: Tx, syndicate: Syndicate) -> None:
    """An untended guild's figure becomes crews that go by the income table, in a hideout large enough for them."""
    rules = tx.book.guilds
    members = syndicate.members
    syndicate.members = 0
    fitting = (value for value, most in zip(rules.hideouts, rules.most_members, strict=True) if most >= members)
    syndicate.hideout = syndicate.hideout or min(fitting, default=max(rules.hideouts))
    for level, number in enumerate(members_by_level(members, syndicate.boss_level, rules)):
        if number:
            class_key = rules.level_zero_becomes if level else rules.level_zero_class
            bosses.enrol(tx, syndicate, class_key, level, number, by_table=True)


def open_guild(tx: Tx, syndicate_id: int) -> None:
    """The boss of an untended guild joins the roster, and from then on the month runs it."""
    syndicate = tx.get(Syndicate, syndicate_id)
    if not syndicate.members:
        raise Refusal(f"The members of {syndicate.name} are already listed.")
    is_taken = tx.first(Character, name_key=fold(syndicate.boss_name))
    level = max(1, syndicate.boss_level)
    name = "" if is_taken else syndicate.boss_name
    syndicate.boss_id = generate_npc(tx, tx.book.guilds.boss_classes[0], level, name)
    syndicate.follower_level = level if level >= tx.book.guilds.followers_from else 0
    _list_members(tx, syndicate)


def _install(tx: Tx, syndicate: Syndicate, boss: Character) -> None:
    """Followers come to a hideout once, so a new boss draws them only for levels yet to be gained."""
    withdraw(tx, bosses.UNDERBOSS.kind, syndicate.id)
    syndicate.boss_id = boss.id
    syndicate.strain = None
    syndicate.follower_level = boss.level if boss.level >= tx.book.guilds.followers_from else 0
    if syndicate.members:
        _list_members(tx, syndicate)


def appoint_boss(tx: Tx, syndicate_id: int, boss_id: int | None = None) -> None:
    """By consent, as when a henchman is made an underboss."""
    syndicate = tx.get(Syndicate, syndicate_id)
    boss = bosses.able_boss(tx, boss_id)
    if (last := living_boss(tx, syndicate)) and last.id != boss.id and last.id != boss.employer_id:
        tx.warn(f"{boss.name} is no henchman of {last.name}, so {syndicate.name} is now independent.")
    _install(tx, syndicate, boss)
    tx.note("guilds", f"{boss.name} now manages {syndicate.name}", Link(Subject.SYNDICATE, syndicate_id))


def take_over(
    tx: Tx, syndicate_id: int, boss_id: int | None = None, modifier: int = 0, batch: int = 1, real: Sequence[int] = ()
) -> str:
    """Each batch of members rolls. Those who attack are gone; those who mean to betray stay, marked for the judge."""
    rules = tx.book.guilds.takeover
    syndicate = tx.get(Syndicate, syndicate_id)
    allowed = {"modifier": whole("The modifier", -20, 20), "batch": whole("A batch", 1, MOST_MEMBERS)}
    checked({"modifier": modifier, "batch": batch}, allowed)
    if boss_id and boss_id == syndicate.boss_id:
        raise Refusal("That is already its boss.", field="boss_id")
    if abs(modifier) > rules.most_modifier:
        tx.warn(f"Reputation and gifts are worth at most {rules.most_modifier} either way (Change in Management).")
    boss = bosses.able_boss(tx, boss_id)
    cup = tx.free_cup(real)
    link = Link(Subject.SYNDICATE, syndicate_id)
    bonus = queries.takeover_bonus(tx, syndicate, boss, modifier)
    _install(tx, syndicate, boss)
    muster = Muster(tx, syndicate_id)
    answers = []
    results = Counter[str]()
    for crew in (each for each in muster.crews.values() if each.character_id != boss.id):
        members = crew.xp
        crew.xp = []
        for start in range(0, len(members), batch):
            result = result_of(rules.roll.roll(cup) + bonus.value, rules.results)
            answers.append((crew, members[start : start + batch], result))
            results[result] += len(answers[-1][1])
    waverers = "betray" if waverers_betray(results) else ""
    for crew, members, result in answers:
        stance = {"hesitate": waverers, "accept": ""}.get(result, result)
        if stance != "attack" and crew.character_id:
            crew.xp = members
            tx.execute("UPDATE crew SET stance = ? WHERE id = ?", stance, crew.id)
        elif stance != "attack":
            muster.join(crew, members, stance=stance)
    muster.save()
    told = "; ".join(f"{figure(results[key])} {words}" for key, words in TAKEOVER_RESULTS.items() if results[key])
    if results["hesitate"]:
        told += f". The waverers {'join the plot' if waverers else 'stay loyal'}"
    tx.log_roll(
        cup, f"Change in management, at {signed(bonus.value)}: {count(len(answers), 'roll')} of {rules.roll}", link
    )
    tx.note("guilds", f"{boss.name} took over {syndicate.name}" + (f": {told}" if told else ""), link, bonus.account())
    return told
