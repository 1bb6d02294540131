from acks_desktop.campaign.adventure.aftermath import actions as aftermath
from acks_desktop.campaign.adventure.combat import effect_actions as effects
from acks_desktop.campaign.adventure.combat import magic_actions as magic
from acks_desktop.campaign.adventure.combat import setup_actions as setup
from acks_desktop.campaign.adventure.combat import ship_actions as ships
from acks_desktop.campaign.adventure.combat import turn_actions as turns
from acks_desktop.campaign.adventure.combat.fight_edit import FightEdit
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.encounters.fight_actions import bring_npc
from acks_desktop.campaign.magic.treasure.actions import roll_hoard
from acks_desktop.campaign.people.effects.resolving import Use, resolve
from acks_desktop.rules.tables.abilities import Ability
from acks_desktop.store.tables.combat import Combatant
from tests.campaign.scenarios import scenario

COMPANY = 1
MAUD = 1
ILVANE = 2
WICK = 4
DUKE = 7
FOES = [
    Foe("skeleton", 3, hp=(4,)),
    Foe("ogre"),
    Foe(vessel="small_galley", name="Galley"),
    Foe(engine="light_catapult"),
]


class Scene:
    def __init__(self, tx):
        self.tx = tx
        self.fight = setup.start_fight(tx, COMPANY, FOES, distance=450)

    def id(self, name):
        return self.tx.first(Combatant, name=name).id

    def turn_of(self, name):
        turns.roll_initiative(self.tx, self.fight)
        turns.act_now(self.tx, self.fight, self.id(name))

    def hurt(self, name, points):
        effects.deal_damage(self.tx, self.fight, [self.id(name)], str(points))


def in_a_fight(action, before=None, **arguments):
    """An argument whose name ends in `_id` or `_ids` is given as a combatant's name."""

    def prepare(tx):
        scene = Scene(tx)
        if before:
            before(scene)
        ids = {key: scene.id(name) for key, name in arguments.items() if key.endswith("_id")}
        lists = {key: [scene.id(name)] for key, name in arguments.items() if key.endswith("_ids")}
        return {"fight_id": scene.fight} | arguments | ids | lists

    scenario(action, prepare)


def turn_of(name):
    return lambda scene: scene.turn_of(name)


def casting(scene):
    turns.declare(scene.tx, scene.fight, [scene.id("Ilvane the Grey")], "spell", "Sleep")
    scene.turn_of("Ilvane the Grey")


def ablaze(scene):
    turns.ready_weapon(scene.tx, scene.fight, scene.id("Light catapult"), 1)
    scene.turn_of("Light catapult")
    turns.attack(scene.tx, scene.fight, [scene.id("Galley")], real=[20])


def prone(scene):
    effects.mark(scene.tx, scene.fight, [scene.id("Ogre")], "prone")


def summoning(scene):
    with FightEdit(scene.tx, scene.fight) as edit:
        ogre = edit[scene.id("Ogre")]
        resolve(edit, Ability(name="A call", summons={"monster": "orc"}), [ogre], Use(ogre))


def slain_ogre(tx):
    scene = Scene(tx)
    scene.hurt("Ogre", 99)
    setup.end_fight(tx, scene.fight)
    return tx.value("SELECT max(id) FROM spoil")


scenario(setup.start_fight, party_id=COMPANY, foes=FOES, surprised=[MAUD])
in_a_fight(setup.join_fight, foe=Foe("horse_medium"), side="party", rider_id="Maud Ferrers")
in_a_fight(bring_npc, class_key="mage", level=5)
in_a_fight(setup.muster_summoned, summoning)
in_a_fight(setup.drop_from_fight, turn_of("Ogre"), combatant_ids="Ogre")
in_a_fight(setup.edit_fight, distance=10)
in_a_fight(setup.end_fight, counting="all")

in_a_fight(turns.declare, combatant_ids="Ogre", what="retreating")
in_a_fight(turns.ready_weapon, combatant_id="Wick Tallow", routine=1)
in_a_fight(turns.set_initiative, combatant_id="Skeleton 2", number=6)
in_a_fight(turns.roll_initiative)
in_a_fight(turns.next_turn, turn_of("Ogre"))
in_a_fight(turns.wait, turn_of("Ogre"))
in_a_fight(turns.act_now, turn_of("Ogre"), combatant_id="Wick Tallow")
in_a_fight(turns.attack, turn_of("Ogre"), target_ids="Wick Tallow", real=[20])
in_a_fight(turns.attack_together, turn_of("Skeleton 1"))
in_a_fight(magic.cast, casting)
in_a_fight(magic.turn_undead, turn_of("Mother Osyth"))
in_a_fight(turns.answer_prompt, lambda scene: scene.hurt("Galley", 200))

in_a_fight(effects.deal_damage, combatant_ids="Wick Tallow", points="2d6")
in_a_fight(effects.give_healing, lambda scene: scene.hurt("Wick Tallow", 5), combatant_ids="Wick Tallow", points="3")
in_a_fight(effects.call_for_saves, combatant_ids="Ogre", save="blast_breath", damage="3d6")
in_a_fight(effects.mark, combatant_ids="Ogre", name="Slowed", lasting=3, changes={"attack": -2})
in_a_fight(effects.unmark, prone, combatant_ids="Ogre", name="Prone")
in_a_fight(effects.leave, combatant_ids="Ogre", way="fled")
in_a_fight(effects.check_morale, combatant_ids="Ogre")
in_a_fight(effects.tend, lambda scene: scene.hurt("Wick Tallow", 40), combatant_id="Wick Tallow", timing="round")
in_a_fight(effects.edit_combatant, combatant_id="Ogre", side="party")

in_a_fight(ships.grapple, vessel_id="Galley", willing=True)
in_a_fight(ships.repair, lambda scene: scene.hurt("Galley", 20), vessel_id="Galley", crew=10, turns=2)
in_a_fight(ships.douse, ablaze, vessel_id="Galley", crew=10)

scenario(aftermath.add_defeated, party_id=COMPANY, name="Sphinx", xp=900)
scenario(aftermath.add_treasure, party_id=COMPANY, name="A gold statue", value=500_00)
scenario(aftermath.take_hoard, lambda tx: {"party_id": COMPANY, "hoard_id": roll_hoard(tx, ["R"], "A vault")})
scenario(aftermath.drop_spoil, lambda tx: {"spoil_id": slain_ogre(tx)})
scenario(aftermath.take_parts, lambda tx: {"spoil_id": slain_ogre(tx), "character_id": ILVANE, "number": 1})
scenario(aftermath.set_shares, party_id=COMPANY, character_id=WICK, treasure=20_000)
scenario(aftermath.share_out, lambda tx: aftermath.add_treasure(tx, COMPANY, "Gems", 999_99) and {"party_id": COMPANY})
scenario(aftermath.squander, character_id=WICK, amount=500_00, on="cards")
scenario(aftermath.set_reserve, player="Joss", xp=4000)
