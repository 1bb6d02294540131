"""Giving battle, fighting it, and entering what the table has made of it."""

from collections.abc import Collection, Mapping, Sequence

from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.queries import defeated
from acks_desktop.campaign.adventure.combat.setup_actions import start_fight
from acks_desktop.campaign.adventure.war import results
from acks_desktop.campaign.adventure.war.army_actions import open_hostilities
from acks_desktop.campaign.adventure.war.battles import MET, at_leisure, join_battle, narrate, resume
from acks_desktop.campaign.adventure.war.captives import ransom_of, ransomer_of, set_free
from acks_desktop.campaign.adventure.war.results import Losses
from acks_desktop.campaign.adventure.war.sides import WILD
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.topic import Choice, before_removing
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, money, optional, whole
from acks_desktop.campaign.records.ledger import debts
from acks_desktop.campaign.records.ledger.queries import owner_of
from acks_desktop.campaign.records.maps.placing import hex_of, place_of
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import clean_name
from acks_desktop.core.numbers import figure
from acks_desktop.rules.tables.bestiary import Monster
from acks_desktop.rules.war.account import in_a_sentence, tell_rounds
from acks_desktop.rules.war.battle import UNDECIDED, Clash
from acks_desktop.store.tables.combat import Fight
from acks_desktop.store.tables.war import Battle, BattleUnit, Captives

MOST_FOR_HEROES = 200
_SIDE = whole("The side", 0, 1)


def attack(tx: Tx, army_id: int, enemy_id: int) -> int:
    """Where either is on no map, it is the judge's word that they have met."""
    army = at_leisure(tx, army_id)
    enemy = at_leisure(tx, enemy_id)
    if army.id == enemy.id or (
        army.domain_id and army.domain_id == enemy.domain_id and {army.kind, enemy.kind}.isdisjoint(WILD)
    ):
        raise Refusal(f"{army.name} cannot attack its own side.", field="enemy_id")
    if enemy.kind == "garrison":
        raise Refusal(f"{enemy.name} is behind its walls. Assault them instead.", field="enemy_id")
    if army.map_id and enemy.map_id and place_of(army) != place_of(enemy):
        raise Refusal(f"{enemy.name} is at {hex_of(tx, enemy)}. March there first.", field="enemy_id")
    if enemy.kind not in WILD:
        open_hostilities(tx, army_id, enemy.domain_id)
    return join_battle(tx, army, enemy).id


def _unsettled(tx: Tx, battle_id: int, *, may_be_waiting: bool = False) -> Battle:
    battle = tx.get(Battle, battle_id)
    if battle.is_over:
        raise Refusal(f"{battle.name} is over.")
    if battle.fight_id and not may_be_waiting:
        raise Refusal("The heroes are still fighting. End their fight in the combat tracker first.")
    return battle


def edit_battle(tx: Tx, battle_id: int, name: str, frontage: int, cover: int) -> None:
    checks = {"name": clean_name, "frontage": whole("The frontage", 1, 100_000), "cover": whole("The cover", 0, 10)}
    values = checked({"name": name, "frontage": frontage, "cover": cover}, checks)
    _unsettled(tx, battle_id, may_be_waiting=True).sqlmodel_update(values)


def _keep(tx: Tx, battle: Battle, clash: Clash) -> None:
    if clash.is_going[0]:
        battle.state = clash.saved()
    else:
        winner = int(clash.winner[0])
        results.conclude(tx, battle, None if winner == UNDECIDED else winner, results.losses_of(tx, battle, clash))


def fight_battle(tx: Tx, battle_id: int, *, to_the_end: bool = True, real: Sequence[int] = ()) -> None:
    """The real dice are each side's initiative, the attackers' first, and then the morale rolls as they come."""
    battle = _unsettled(tx, battle_id)
    cup = tx.free_cup(real)
    clash = resume(tx, battle, cup)
    rounds = clash.fight() if to_the_end or not clash.is_going[0] else [clash.fight_round()]
    narrate(battle, *tell_rounds(rounds, clash.lineup))
    tx.log_roll(cup, f"{battle.name}: initiative and morale, to round {clash.round}", Link(Subject.BATTLE, battle.id))
    _keep(tx, battle, clash)


def withdraw(tx: Tx, battle_id: int, side: int) -> None:
    """It leaves the field in order, and may be pursued by faster troops. Defenders of a wall surrender."""
    battle = _unsettled(tx, battle_id)
    checked({"side": side}, {"side": _SIDE})
    clash = resume(tx, battle)
    clash.withdraw(side)
    narrate(battle, f"{battle.sides[side]} {'yields' if battle.is_assault and side else 'draws off'}.")
    _keep(tx, battle, clash)


def enter_result(
    tx: Tx,
    battle_id: int,
    winner: int | None,
    losses: Mapping[int, Losses],
    spoils: int | None = None,
    fallen: Collection[int] = (),
    real: Sequence[int] = (),
) -> None:
    """Of the whole battle, by the id of each of its units. `fallen` is commanders, who roll on Mortal Wounds."""
    battle = _unsettled(tx, battle_id)
    checked({"winner": winner, "spoils": spoils}, {"winner": optional(_SIDE), "spoils": optional(money("The spoils"))})
    if spoils and winner is None:
        raise Refusal("Only a winner takes spoils.", field="spoils")
    rows = {row.id: row for row in results.units_in(tx, battle)}
    for row_id, lost in losses.items():
        if row_id not in rows:
            raise Refusal("That unit is not in this battle.")
        row = rows[row_id]
        for number in lost:
            whole(f"The losses of {row.name.lower()}", 0, row.men)(number)
        if sum(lost) > row.men:
            raise Refusal(f"{battle.sides[row.side]} had only {figure(row.men)} {row.name.lower()} to lose.")
    narrate(battle, "It is settled at the table.")
    results.conclude(tx, battle, winner, losses, spoils=spoils, fallen=fallen, real=real)


def send_heroes(tx: Tx, battle_id: int, party_id: int, unit_id: int, number: int) -> int:
    """The party takes on so many of one of the battle's units in the combat tracker. Gives the fight."""
    battle = _unsettled(tx, battle_id)
    rows = results.units_in(tx, battle)
    row = tx.get(BattleUnit, unit_id)
    if row not in rows:
        raise Refusal("That unit is not in this battle.", field="unit_id")
    if tx.first(Fight, party_id=party_id):
        raise Refusal("That party is already in a fight.", field="party_id")
    points = resume(tx, battle).foremost(rows.index(row), MOST_FOR_HEROES)
    if not points:
        raise Refusal(f"No {row.name.lower()} are still standing.", field="unit_id")
    checked({"number": number}, {"number": whole("The number", 1, len(points))})
    foe = Foe(Monster.model_validate(row.block), number, row.name, hp=tuple(points[:number]))
    distance = max(battle.state["gap"], tx.book.combat.melee_distance)
    battle.fight_id = start_fight(tx, party_id, [foe], title=battle.name, distance=distance, outdoors=True)
    row.facing_heroes = number
    return battle.fight_id


def _bring_back(tx: Tx, fight: Fight) -> None:
    """The foes who fell are lost to their unit, and if all were beaten the heroes' side takes heart."""
    battle = tx.first(Battle, fight_id=fight.id)
    if battle is None:
        return
    rules = tx.book.war.aftermath
    field = Field(tx, fight.id)
    rows = results.units_in(tx, battle)
    row = next(each for each in rows if each.facing_heroes)
    slain = min(row.facing_heroes, len(defeated(field, "beaten")))
    host = in_a_sentence(battle.sides[row.side])
    told = f"Heroes cut their way into the {row.name.lower()} of {host}, and fell {figure(slain)}."
    if len(defeated(field, "routed")) >= row.facing_heroes:
        heartened = list(battle.heartened)
        heartened[1 - row.side] = min(rules.most_heroes_morale, heartened[1 - row.side] + rules.heroes_morale)
        battle.heartened = heartened
        told += f" A cheer runs along the line of {in_a_sentence(battle.sides[1 - row.side])}."
    row.slain_by_heroes += slain
    row.facing_heroes = 0
    battle.fight_id = None
    clash = resume(tx, battle)
    clash.fell(rows.index(row), slain)
    battle.state = clash.saved()
    narrate(battle, told)


HEROES_RETURN = before_removing(Fight, _bring_back)


def _answer(tx: Tx, battle_id: int, option: str) -> None:
    """Heroes who are still in the tracker fight on by themselves."""
    battle = tx.get(Battle, battle_id)
    battle.fight_id = None
    if option == "fight":
        fight_battle(tx, battle_id)
    else:
        withdraw(tx, battle_id, int(option == "defenders"))


MEETING = Choice(
    MET,
    Battle,
    {"fight": "Fight it out", "attackers": "The attackers withdraw", "defenders": "The defenders withdraw"},
    _answer,
)


def free_captives(tx: Tx, captives_id: int, *, for_ransom: bool = False) -> None:
    captives = tx.get(Captives, captives_id)
    captor = owner_of(tx, captives.purse_id)
    home = ransomer_of(tx, captives)
    who = f"{figure(captives.men)} {captives.name.lower()}"
    if for_ransom:
        if home is None:
            raise Refusal(f"Nobody will pay for {who}.")
        debts.pay(tx, home.purse_id, captives.purse_id, ransom_of(tx, captives), f"The ransom of {who}")
    also = [owner_of(tx, home.purse_id).link] if home else []
    tx.tell("war", f"{captor.name} {'gave up for ransom' if for_ransom else 'set free'} {who}", captor.link, also=also)
    set_free(tx, captives)


def forget_battle(tx: Tx, battle_id: int) -> None:
    """One that is over leaves the list, and its account stays in the Journal."""
    battle = tx.get(Battle, battle_id)
    if not battle.is_over:
        raise Refusal(f"{battle.name} is not over. Fight it, or have a side withdraw.")
    tx.delete(battle)
