from acks_desktop.campaign.magic.research.actions import study_spell
from acks_desktop.campaign.people.health.actions import rest
from acks_desktop.campaign.people.parties.actions import disband_party, form_party, rename_party
from acks_desktop.campaign.people.roster import actions, advance_actions, creation_actions, item_actions, spell_actions
from acks_desktop.store.tables.roster import Item, KnownSpell
from tests.campaign.scenarios import scenario
from tests.support import character

PIP = {
    "name": "Pip",
    "class_key": "thief",
    "employer": "Wick Tallow",
    "proficiencies": ["Skulking"],
    "equipment": ["Dagger"],
}


def on(action, who, /, **arguments):
    scenario(action, lambda tx: {"character_id": character(tx, who).id, **arguments})


def named(table, key, action, name, /, **arguments):
    scenario(action, lambda tx: {key: tx.first(table, name=name).id, **arguments})


scenario(actions.add_characters, drafts=[PIP])
scenario(actions.create_character, name="Tam", class_key="explorer", level=4, gold=1200)
on(actions.edit_character, "Saelith", level=7, name="Sael", age=30)
on(actions.delete_character, "Ilvane the Grey")
on(actions.delete_character, "Maud Ferrers")

scenario(creation_actions.roll_scores, scores=6)
scenario(creation_actions.begin_character, name="Vess", class_key="mage", tier="conqueror")
scenario(creation_actions.generate_npc, class_key="elven_spellsword", level=7)
scenario(form_party, name="The court", member_ids=[7, 8])
scenario(rename_party, party_id=1, name="The Stair Company")
scenario(disband_party, party_id=1)
scenario(creation_actions.rename_player, player="Joss", name="Jocelyn")
on(creation_actions.roll_starting_gold, "Saelith")
on(creation_actions.apply_template, "Saelith")
on(creation_actions.trade_for_magic, "Saelith", trade=3)

scenario(advance_actions.award_xp, character_ids=[1, 2, 5], xp=9000)
on(advance_actions.level_up, "Saelith")
on(advance_actions.drain_energy, "Brannoc Deepdelver", drained=3)
on(advance_actions.set_dead, "Maud Ferrers", dead=True)
on(advance_actions.learn_proficiency, "Saelith", key="Riding", slot="general", choice="horses")
on(advance_actions.forget_proficiency, "Saelith", key="tracking")

on(item_actions.add_item, "Saelith", name="Cloak of Protection", place="worn", effects={"ac": 1})
on(item_actions.carry_coins, "Saelith", gp=10)
on(item_actions.add_condition, "Saelith", name="blinded")
on(item_actions.set_portrait, "Saelith", jpeg=b"\xff\xd8 a picture")
named(Item, "item_id", item_actions.edit_item, "Brass astrolabe", place="stored")
named(Item, "item_id", item_actions.remove_item, "Brass astrolabe")
named(Item, "item_id", item_actions.give_item, "Brass astrolabe", to_id=1)
scenario(item_actions.end_condition, lambda tx: {"condition_id": item_actions.add_condition(tx, 1, "prone")})

on(spell_actions.add_spell, "Saelith", name="Darkness")
on(spell_actions.roll_starting_spells, "Saelith", first="sleep")
on(spell_actions.roll_repertoire, "Saelith")
on(spell_actions.set_signature, "Mother Osyth", name="Bless", signature="A far bell")
on(spell_actions.set_book_lost, "Saelith", lost=True)
on(spell_actions.cast_spell, "Saelith", name="Light")
named(KnownSpell, "spell_id", spell_actions.drop_spell, "Levitate")
scenario(study_spell, lambda tx: {"spell_id": spell_actions.add_spell(tx, 2, "Web", in_repertoire=False)})


@scenario(rest)
def _(tx):
    actions.edit_character(tx, 1, damage=5)
    return {"character_id": 1, "full_day": True}
