"""What a party has won, and what each member would get of it."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.treasure.queries import HoardRow, hoards
from acks_desktop.campaign.people.hirelings.queries import share_of
from acks_desktop.campaign.people.parties.whereabouts import party_is_away
from acks_desktop.campaign.people.roster.queries import xp_awards
from acks_desktop.campaign.people.transformations.forms import form_taken
from acks_desktop.core.explain import Line, Unit, tally
from acks_desktop.core.money import WHOLE, gp
from acks_desktop.core.numbers import count, figure
from acks_desktop.rules.aftermath import Claimant, divide_treasure, treasure_xp
from acks_desktop.rules.health import numbered
from acks_desktop.rules.roster.experience import xp_shares
from acks_desktop.rules.roster.levels import xp_for_next_level
from acks_desktop.store.tables.aftermath import Reserve, Share, Spoil
from acks_desktop.store.tables.roster import Character, Party

PURSE = 0  # the id of the party's own purse, among those who share


class Prize(NamedTuple):
    spoil: Spoil
    name: str
    value: int
    xp: int
    note: str = ""
    magic: int = 0  # items that a hoard still holds

    @property
    def id(self) -> int:
        return self.spoil.id


class Portion(NamedTuple):
    id: int
    name: str
    treasure_shares: int
    treasure: Line
    xp_shares: int | None = None
    xp: Line | None = None
    needs: int | None = None  # XP, for the next level, before this award
    note: str = ""
    cut: int = 0  # of the employer's treasure, for a henchman with no share


@dataclass(frozen=True, slots=True)
class Division:
    prizes: list[Prize]
    treasure: Line
    xp: Line
    portions: list[Portion]
    is_away: bool


def _prize(view: View, spoil: Spoil, hoard: HoardRow | None) -> Prize:
    if hoard:
        note = f"and {count(hoard.magic, 'magic item')}, which earn no XP unless sold unused" if hoard.magic else ""
        return Prize(
            spoil,
            hoard.name,
            hoard.value,
            xp=treasure_xp(hoard.value, view.book.treasure),
            note=note,
            magic=hoard.magic,
        )
    if spoil.kind == "monsters":
        parts = f"parts of {spoil.carcasses} can be taken" if spoil.carcasses else ""
        return Prize(spoil, name=numbered(spoil.name, spoil.number), value=0, xp=spoil.xp * spoil.number, note=parts)
    if spoil.kind == "sale":
        return Prize(spoil, spoil.name, 0, spoil.xp, "sold unused")
    return Prize(spoil, spoil.name, spoil.value, treasure_xp(spoil.value, view.book.treasure))


def prizes(view: View, party_id: int) -> list[Prize]:
    spoils = [each for each in view.all(Spoil) if each.party_id in (party_id, None)]
    held = {each.id: each for each in hoards(view)} if any(each.hoard_id for each in spoils) else {}
    return [_prize(view, each, held.get(each.hoard_id or 0)) for each in spoils]


def unclaimed_hoards(view: View, party_id: int) -> dict[int, str]:
    taken = {each.hoard_id for each in view.all(Spoil, party_id=party_id)}
    return {each.id: f"{each.name}, {gp(each.value)}" for each in hoards(view) if each.id not in taken}


def _usual_shares(view: View, who: Character, members: set[int]) -> tuple[int, int]:
    """Of treasure and of XP (ruling X4). A henchman whose employer is dead takes a henchman's share of both."""
    is_henchman = who.employer_id is not None or (who.former_employer_id in members and not who.player)
    xp = int(xp_shares(is_henchman, who.dead, view.book) * WHOLE)
    is_paid_by_employer = who.employer_id in members and not view.get(Character, who.employer_id or 0).dead
    return 0 if is_paid_by_employer else xp, xp


@marks_house_rules
def division(view: View, party_id: int) -> Division:
    won = prizes(view, party_id)
    members = view.all(Character, party_id=party_id)
    gold = tally("Treasure", [Line(each.name, each.value, Unit.MONEY) for each in won if each.value], Unit.MONEY)
    sources = [Line(each.name, each.xp, Unit.PLAIN) for each in won if not each.value]
    why = f"{figure(view.book.treasure.xp_a_gp)} for each gold piece in {gp(gold.value)}"
    by_gold = Line("Treasure", treasure_xp(gold.value, view.book.treasure), Unit.PLAIN, why)
    pool = tally("XP to share", [by_gold, *sources], rule="Allocating XP")
    ruled = {each.character_id or -(each.party_id or 0): each for each in view.all(Share)}
    present = {who.id for who in members}
    shares = {}
    for who in members:
        own = ruled.get(who.id)
        usual = _usual_shares(view, who, present)
        given = (own.treasure, own.xp) if own and not who.dead else (None, None)
        shares[who.id] = [each if each is not None else default for each, default in zip(given, usual, strict=True)]
    common = (ruled[-party_id].treasure or 0) if -party_id in ruled else 0
    claims = [Claimant(who.id, who.name, shares[who.id][0], who.employer_id, share_of(view, who)) for who in members]
    paid = divide_treasure(gold.value, [*claims, Claimant(PURSE, "", common)])
    left_over = Line("What would not divide", gold.value - sum(each.value for each in paid.values()), Unit.MONEY)
    awards = xp_awards(view, list(shares), pool.value, [Fraction(each[1], WHOLE) for each in shares.values()])
    portions = [_portion(view, who, shares[who.id], paid[who.id], award) for who, award in awards]
    to_purse = tally("Treasure", [*paid[PURSE].parts, left_over], Unit.MONEY)
    portions.append(Portion(PURSE, "The party's purse", common, to_purse))
    return Division(prizes=won, treasure=gold, xp=pool, portions=portions, is_away=party_is_away(view, party_id))


def _portion(view: View, who: Character, shares: list[int], paid: Line, award: Line) -> Portion:
    needed = xp_for_next_level(view.book.classes[who.class_key], who.level, view.book.characters)
    goal = f"level {who.level + 1}"
    if form := form_taken(view, who.id):
        needed = form.next_xp.value
        goal = "another Hit Die"
    needs = None if needed is None or who.dead else needed - who.xp
    if who.dead or needs is None:
        note = "Dead" if who.dead else "At the highest level"
    elif needs <= 0:
        note = f"Ready for {goal}"
    elif needs <= award.value:
        is_capped = any(part.label == "Lost" for part in award.parts)
        note = f"Reaches {goal}{', capped' if is_capped else ''}"
    else:
        note = f"{figure(needs - award.value)} short of {goal}"
    cut = share_of(view, who) if who.employer_id and not shares[0] else 0
    return Portion(
        id=who.id,
        name=who.name,
        treasure_shares=shares[0],
        treasure=paid,
        xp_shares=shares[1],
        xp=award,
        needs=needs,
        note=note,
        cut=cut,
    )


def reserves(view: View) -> list[Reserve]:
    """One for each player, whether or not anything has been set aside."""
    kept = {each.player: each for each in view.all(Reserve)}
    playing = (name for (name,) in view.rows("SELECT DISTINCT player FROM character WHERE player != ''"))
    return [kept.get(name) or Reserve(player=name) for name in sorted({*kept, *playing})]


def notices(view: View) -> list[Notice]:
    rows = view.rows("SELECT DISTINCT party_id FROM spoil WHERE party_id IS NOT NULL")
    return [
        Notice(f"{view.get(Party, party_id).name} has spoils to share out.", Link(Subject.AFTERMATH, party_id))
        for (party_id,) in rows
        if not party_is_away(view, party_id)
    ]
