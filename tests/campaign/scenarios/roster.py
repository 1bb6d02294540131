from acks_desktop.campaign.roster import actions
from tests.campaign.scenarios import scenario
from tests.support import character

scenario(
    actions.add_characters,
    drafts=[
        {
            "name": "Pip",
            "class_key": "thief",
            "employer": "Wick Tallow",
            "proficiencies": ["Skulking"],
            "equipment": ["Dagger"],
        }
    ],
)
scenario(actions.create_character, name="Tam", class_key="explorer", level=4, gold=1200)
scenario(actions.edit_character, lambda tx: {"character_id": character(tx, "Saelith").id, "level": 7, "name": "Sael"})
scenario(actions.delete_character, lambda tx: {"character_id": character(tx, "Ilvane the Grey").id})
