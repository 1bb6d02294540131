"""Founding syndicates and NPC guilds, and paying for hideouts."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict, Unpack

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import Check, checked, line, money, one_of, whole
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.guilds import bosses, queries
from acks_desktop.campaign.land.guilds.members import living_boss
from acks_desktop.campaign.records.ledger import purses
from acks_desktop.campaign.records.ledger.books import Account, Posting, book, close_book
from acks_desktop.core.dice import Cup, dice_key
from acks_desktop.core.errors import Refusal
from acks_desktop.core.money import gp
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import divide_up
from acks_desktop.rules.guilds.trials import PAYMENTS
from acks_desktop.rules.guilds.underworld import guild_name, npc_guild, usual_members
from acks_desktop.rules.roster.creation import pick, random_name
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.store.tables.markets import Market
from acks_desktop.store.tables.roster import Character

MOST_MEMBERS = 20_000
_USUAL_CHARISMA = 10


class SyndicateChanges(TypedDict, total=False):
    name: str
    boss_name: str
    boss_level: int
    members: int
    independent: bool
    hideout: int
    market_id: int | None
    attorney: int
    bribe: int
    payment: str
    interpleader_id: int | None


class NpcGuild(NamedTuple):
    market_id: int
    name: str = ""  # these three are made up, or taken from the market's class, if they are left out
    boss_name: str = ""
    members: int = 0
    independent: bool = False


def checks(view: View) -> dict[str, Check]:
    rules = view.book.guilds
    return {
        "name": clean_name,
        "boss_name": line,
        "boss_level": whole("The level", 0, len(view.book.hirelings.henchman_wages) - 1),
        "members": whole("The membership", 1, MOST_MEMBERS),
        "independent": bool,
        "hideout": money("The hideout's value"),
        "market_id": lambda row_id: row_id and view.get(Market, row_id).id,
        "attorney": whole("The attorney's rank", 0, len(rules.court.attorneys) - 1),
        "bribe": whole("The bribe's bonus", 0, len(rules.court.bribes) - 1),
        "payment": one_of("a way to meet a fine", PAYMENTS),
        "interpleader_id": lambda row_id: row_id and view.get(Character, row_id).id,
    }


def _paying_boss(tx: Tx, syndicate: Syndicate) -> Character:
    if (boss := living_boss(tx, syndicate)) is None:
        raise Refusal(f"{syndicate.name} has no boss to pay for it.")
    return boss


def found_syndicate(
    tx: Tx,
    boss_id: int | None = None,
    market_id: int | None = None,
    name: str = "",
    hideout: int = 0,
    *,
    built: bool = True,
    real: Sequence[int] = (),
) -> int:
    """A hideout that is not yet `built` is paid for now, and followers come when it is finished."""
    values = checked(
        {"name": name.strip() or guild_name(tx.free_cup(), tx.book.guilds), "market_id": market_id, "hideout": hideout},
        checks(tx),
    )
    boss = bosses.able_boss(tx, boss_id)
    values["hideout"] *= built
    syndicate = tx.add(Syndicate(boss_id=boss.id, **values))
    tx.note("guilds", f"{boss.name} founded {syndicate.name}", Link(Subject.SYNDICATE, syndicate.id))
    if hideout and not built:
        enlarge_hideout(tx, syndicate.id, hideout)
    if hideout < (least := min(tx.book.guilds.hideouts)):
        tx.warn(f"The smallest hideout costs {gp(least)} (Hideout Size and Cost).")
    bosses.draw_followers(tx, syndicate, real)
    return syndicate.id


def edit_syndicate(tx: Tx, syndicate_id: int, **changes: Unpack[SyndicateChanges]) -> None:
    syndicate = tx.get(Syndicate, syndicate_id)
    values = checked(changes, checks(tx))
    if "members" in values and not syndicate.members:
        raise Refusal("Its members are listed one crew at a time.", field="members")
    syndicate.sqlmodel_update(values)
    if values.keys() & {"members", "independent"}:
        syndicate.boss_level = npc_guild(syndicate.members, syndicate.independent, tx.book.guilds).boss_level
    if values.get("bribe") and not queries.has_briber(tx, syndicate):
        tx.warn(queries.NO_BRIBER)


def enlarge_hideout(tx: Tx, syndicate_id: int, amount: int) -> None:
    """A henchman's first hideout is funded by the employer."""
    checked({"amount": amount}, {"amount": money("The amount", 1, 10**10)})
    syndicate = tx.get(Syndicate, syndicate_id)
    boss = _paying_boss(tx, syndicate)
    if boss.employer_id and not syndicate.hideout:
        boss = tx.get(Character, boss.employer_id)
    purses.spend(tx, boss.purse_id, boss.name, amount, f"{syndicate.name}: hideout")
    syndicate.building += amount
    syndicate.built_day = (syndicate.built_day or tx.today) + divide_up(amount, tx.book.guilds.built_a_day)


def pay_for_members(tx: Tx, syndicate_id: int, amount: int, memo: str = "") -> None:
    """Healing and the like, which count against the month's hijink income."""
    checked({"amount": amount}, {"amount": money("The amount", 1)})
    syndicate = tx.get(Syndicate, syndicate_id)
    boss = _paying_boss(tx, syndicate)
    posting = Posting(boss.purse_id, "care", -amount, f"{syndicate.name}: {line(memo) or 'healing'}")
    book(tx, Account("syndicate", syndicate_id, tx.settings.open_month), [posting])
    purses.warn_of_debt(tx, boss.purse_id)


def disband(tx: Tx, syndicate_id: int) -> None:
    """Roster characters stay on the roster, and the sites of hoards stay on the map."""
    syndicate = tx.get(Syndicate, syndicate_id)
    tx.note("guilds", f"{syndicate.name} was disbanded")
    close_book(tx, "syndicate", syndicate_id)
    tx.delete(syndicate)


def add_npc_guilds(tx: Tx, guilds: Sequence[NpcGuild]) -> range:
    """In bulk. Each is one row, until it is opened or taken over."""
    rules = tx.book.guilds
    classes = dict(tx.rows("SELECT id, market_class FROM market"))
    first = tx.next_id(Syndicate)
    blank = Syndicate(name="").model_dump()
    allowed = checks(tx)
    seed = tx.settings.seed
    rows = []
    for row_id, guild in enumerate(guilds, first):
        if guild.market_id not in classes:
            raise Refusal("Choose the market that the guild works in.", field="market_id")
        cup = Cup(dice_key(seed, 0, "guild", row_id))
        given = {
            "name": guild.name.strip() or guild_name(cup, rules),
            "boss_name": guild.boss_name
            or random_name(tx.book.names.races["human"], pick(("Male", "Female"), cup), cup),
            "members": guild.members or usual_members(classes[guild.market_id], rules),
            "independent": guild.independent,
        }
        values = checked(given, allowed)
        level = npc_guild(values["members"], guild.independent, rules).boss_level
        rows.append(
            blank
            | values
            | {"id": row_id, "market_id": guild.market_id, "boss_level": level, "boss_charisma": _USUAL_CHARISMA}
        )
    tx.insert_rows(Syndicate, rows)
    return range(first, first + len(rows))
