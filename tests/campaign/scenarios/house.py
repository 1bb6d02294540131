from acks_desktop.campaign.records.calendar import actions as calendar
from acks_desktop.campaign.reference.house_rules import actions, pack_actions
from acks_desktop.rules.house_rules.packs import pack_from
from tests.campaign.scenarios import scenario

PACK = pack_from({"domains": {"tithe": "5%"}, "own": {"terrains": [{"name": "Moor", "glyph": "hills"}]}}, "Lean years")
MOONS = [{"name": f"Moon {number}", "days": 28} for number in range(1, 14)]


def with_pack(**arguments):
    return lambda tx: pack_actions.add_pack(tx, PACK) and arguments


def reminder(**more):
    return lambda tx: {"reminder_id": calendar.add_reminder(tx, "Fair", tx.today + 3), **more}


scenario(actions.set_rule, key="domains.liege_tax", value="25%")
scenario(actions.restore_rule, with_pack(key="domains.tithe"))
scenario(actions.restore_everything, with_pack())
scenario(actions.choose_ruling, ruling="F7", option="By Hit Dice, and so stop at level 9")
scenario(actions.add_entry, kind="class", name="Paladin", like="fighter")
scenario(pack_actions.add_pack, pack=PACK)
scenario(pack_actions.remove_pack, with_pack(name="Lean years"))
scenario(calendar.set_calendar, months=MOONS)
scenario(calendar.set_calendar, months=MOONS, days_in_week=10, template="qualities")
scenario(calendar.add_reminder, text="Market day", first_day=2, unit="week")
scenario(calendar.edit_reminder, reminder(unit="year"))
scenario(calendar.delete_reminder, reminder())
