from acks_desktop.campaign.adventure.casting.actions import use
from acks_desktop.campaign.adventure.casting.offer import User
from acks_desktop.campaign.adventure.casting.talents import key_of
from acks_desktop.campaign.adventure.encounters.actions import roll_encounter
from acks_desktop.campaign.adventure.encounters.parley_actions import parley
from acks_desktop.campaign.magic.treasure.identifying_actions import examine_item, examiners
from acks_desktop.campaign.magic.treasure.item_actions import give_magic_item
from acks_desktop.campaign.people.proficiencies import familiar_actions, work_actions
from acks_desktop.campaign.people.proficiencies.throw_actions import make_throws
from acks_desktop.campaign.people.roster import item_actions
from acks_desktop.rules.roster.build import Rank
from acks_desktop.store.tables.roster import Character, Item
from tests.campaign.scenarios import scenario
from tests.fights import recruit


def adept(tx, *proficiencies):
    return recruit(tx, "Ada", level=4, proficiencies=list(proficiencies))


scenario(make_throws, character_ids=[1, 2], throw="save.spells")


@scenario(examine_item)
def _examine(tx):
    who = adept(tx, "Alchemy")
    give_magic_item(tx, who, "Potion of Healing", identified=False)
    item = tx.first(Item, character_id=who)
    return {"item_id": item.id, "examiner": next(iter(examiners(tx, item))), "real": [20]}


def trading(tx):
    return {"character_id": adept(tx, "Gambling"), "trade": Rank("gambling")}


def an_animal(tx):
    return {"animal_id": work_actions.take_animal(tx, 1, "Rex", is_tame=True)}


def a_familiar(tx):
    return {"familiar_id": familiar_actions.gain_familiar(tx, 1, "Pip", "hawk_ordinary")}


scenario(work_actions.ply_trade, trading)
scenario(work_actions.stop_work, lambda tx: {"occupation_id": work_actions.ply_trade(tx, **trading(tx))})
scenario(work_actions.drill_troops, character_id=1, kind="bowmen", number=20)
scenario(work_actions.build_engine, character_id=1, key="ballista")
scenario(work_actions.take_animal, character_id=1, name="Rex")
scenario(work_actions.train_animal, lambda tx: an_animal(tx) | {"trick": "Fetch"})
scenario(work_actions.release_animal, an_animal)
scenario(familiar_actions.gain_familiar, character_id=1, name="Pip", monster="hawk_ordinary")
scenario(familiar_actions.place_familiar, lambda tx: a_familiar(tx) | {"is_near": False})
scenario(familiar_actions.slay_familiar, a_familiar)
scenario(use, lambda tx: {"user": User(adept(tx, "Laying on Hands")), "offer_key": key_of("Laying on Hands")})
scenario(item_actions.set_ammunition_counted, is_counted=False)


@scenario(item_actions.count_shots)
def _count(tx):
    return {"item_id": item_actions.add_item(tx, 1, "Arrows", key="quiver_with_20_arrows"), "shots": 7}


@scenario(parley)
def _parley(tx):
    speaker = adept(tx, "Diplomacy")
    met = roll_encounter(tx, tx.get(Character, speaker).party_id, level=1, monster="orc")
    return {"encounter_id": met, "speaker": speaker, "approaches": ["diplomacy"]}
