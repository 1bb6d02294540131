"""What must be true of armies."""

from acks_desktop.campaign.base.topic import Invariant, none_of

INVARIANTS: tuple[Invariant, ...] = (
    none_of(
        "Hirelings {} are in an army, but are dismissed, at home, or of another garrison.",
        "SELECT hireling.id FROM unit JOIN hireling ON hireling.id = hireling_id"
        " WHERE dismissed OR NOT away OR hireling.domain_id IS NOT unit.domain_id",
    ),
    none_of(
        "{} has a route, but is on another map or none.",
        "SELECT DISTINCT name FROM marchstep JOIN army ON army.id = army_id WHERE army.map_id IS NOT marchstep.map_id",
    ),
    none_of(
        "{} is not over, and lacks a side.",
        "SELECT name FROM battle WHERE NOT is_over"
        " AND (SELECT count(DISTINCT side) FROM battleunit WHERE battle_id = battle.id AND army_id) < 2",
    ),
    none_of(
        "{} is in two battles at once.",
        "SELECT army.name FROM battle JOIN battleunit ON battle_id = battle.id JOIN army ON army.id = army_id"
        " WHERE NOT is_over GROUP BY army.id HAVING count(DISTINCT battle_id) > 1",
    ),
    none_of(
        "{} is occupied by nobody.",
        "SELECT name FROM domaineffect JOIN domain ON domain.id = domain_id WHERE key = 'occupied'"
        " AND domain_id NOT IN (SELECT domain_id FROM siege WHERE next_day IS NULL)",
    ),
    none_of(
        "{} pays for a levy that is in no army.",
        "SELECT name FROM domaineffect JOIN domain ON domain.id = domain_id WHERE key = 'levy'"
        " AND domain_id NOT IN (SELECT domain_id FROM unit WHERE origin = 'levy')",
    ),
)
