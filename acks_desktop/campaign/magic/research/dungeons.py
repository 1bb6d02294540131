"""Who lives in a mage's dungeons, and what that does to the domain above (rulings R33 and R50)."""

from acks_desktop.campaign.base.links import Link
from acks_desktop.campaign.base.marking import marks_house_rules
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.land.domains.effects import end_effect, set_effect
from acks_desktop.campaign.magic.research.coming import dungeon_link
from acks_desktop.core.explain import Line, Unit
from acks_desktop.core.money import gp
from acks_desktop.core.numbers import count, signed
from acks_desktop.rules.research.dungeons import Burden, burden, most_lairs
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.research import Denizen, SanctumDungeon
from acks_desktop.store.tables.roster import Character

ARRIVAL_KIND = "dungeon_arrival"
RAID_KIND = "dungeon_raid"
_EFFECT = "dungeons"


def link_to(dungeon: SanctumDungeon) -> Link:
    return dungeon_link(dungeon.character_id, dungeon.domain_id)


def dungeons_for(view: View, character_id: int) -> dict[int, str]:
    """The names of a character's own, and of those whose maker is gone."""
    return dict(
        view.rows(
            "SELECT sanctumdungeon.id, sanctumdungeon.name || ', in ' || domain.name FROM sanctumdungeon"
            " JOIN domain ON domain.id = domain_id WHERE coalesce(character_id, ?1) = ?1 ORDER BY 1",
            character_id,
        )
    )


def days_between_checks(view: View, domain_id: int) -> int:
    return view.book.research.dungeons.check_days[view.get(Domain, domain_id).classification]


def strength(denizen: Denizen) -> int:
    return denizen.number * denizen.xp_each


def denizens_of(view: View, dungeon_id: int) -> list[Denizen]:
    """From the deepest, who are the strongest."""
    return sorted(view.all(Denizen, dungeon_id=dungeon_id), key=strength, reverse=True)


def lairs_of(view: View, dungeon_id: int) -> list[Denizen]:
    """Those that take up a room of their own."""
    return [each for each in denizens_of(view, dungeon_id) if each.standing == "lair"]


@marks_house_rules
def burden_on(view: View, domain: Domain) -> Burden:
    """Hired monsters need no guarding against, and beastmen fear only Lawful ones."""
    rules = view.book.domains
    dwellers = view.rows(
        "SELECT number * xp_each, alignment, hired FROM denizen JOIN sanctumdungeon ON sanctumdungeon.id = dungeon_id"
        " WHERE domain_id = ? AND standing != 'waiting'",
        domain.id,
    )
    beastmen = domain.race == "beastman"
    feared = sum(xp for xp, alignment, hired in dwellers if not hired and (alignment == "lawful" or not beastmen))
    wages = int(view.value("SELECT total(quantity * wage) FROM hireling WHERE domain_id = ?", domain.id))
    spent = max(domain.garrison_rate, wages // max(1, domain.families))
    load = burden(feared, domain.families, spent - rules.classifications[domain.classification].garrison)
    people = domain.alignment or (view.get(Character, domain.ruler_id).alignment if domain.ruler_id else "")
    if not beastmen and people != "chaotic" and any(hired and side == "chaotic" for _, side, hired in dwellers):
        return load._replace(morale=load.morale + view.book.research.dungeons.chaotic_garrison_morale)
    return load


@marks_house_rules
def dungeon_report(view: View, dungeon: SanctumDungeon) -> list[tuple[Line, str]]:
    """Its headline figures, each with a note."""
    rules = view.book.research.dungeons
    domain = view.get(Domain, dungeon.domain_id)
    rule = "Populating a Dungeon"
    column = view.book.maps.encounters[view.book.maps.terrains[dungeon.terrain].encounters]
    lairs = len(lairs_of(view, dungeon.id))
    most = most_lairs(dungeon.rooms, rules)
    load = burden_on(view, domain)
    arrivals = (
        f"A d6 for {column.name.lower()}, every {count(days_between_checks(view, domain.id), 'day')} in "
        f"{domain.classification} land. What comes stays on its % In Lair, which is doubled if the bait is as much as "
        "its usual treasure."
    )
    room = f"It is full when one in {rules.rooms_a_lair} of its {count(dungeon.rooms, 'room')} is a lair."
    unrest = (
        f"The garrison of {domain.name} covers {gp(load.covered)} of the {load.needed.text}, and each gold piece short "
        f"is {signed(-1)}. Chaotic monsters hired to guard folk who are not cost "
        f"{signed(rules.chaotic_garrison_morale)}."
    )
    due = f"{'next' if dungeon.finished else 'dug by'} {view.calendar.show(dungeon.due_day)}"
    return [
        (Line("Encounter throw", column.throw, Unit.THROW, arrivals, rule), due),
        (Line("Lairs", lairs, Unit.PLAIN, room, rule, word=f"{lairs} of {most}"), "full" if lairs >= most else ""),
        (load.needed, f"{gp(load.covered)} of it is paid"),
        (Line("Domain morale", load.morale, why=unrest, rule=load.needed.rule), f"in {domain.name}"),
    ]


def weigh_on_domain(tx: Tx, domain_id: int) -> None:
    """What is paid toward the need raises the normal garrison; what is not lowers the score, and not also the roll."""
    load = burden_on(tx, tx.get(Domain, domain_id))
    if load.covered or load.morale:
        set_effect(tx, domain_id, _EFFECT, "Monsters in the dungeons", garrison=load.covered, morale=load.morale)
    else:
        end_effect(tx, domain_id, _EFFECT)


def weigh_on_domains(tx: Tx) -> None:
    """Before a month closes, since families and orders change."""
    for (domain_id,) in tx.rows("SELECT DISTINCT domain_id FROM sanctumdungeon ORDER BY 1"):
        weigh_on_domain(tx, domain_id)


def remove_dungeon(tx: Tx, dungeon: SanctumDungeon) -> None:
    tx.delete(dungeon)
    weigh_on_domain(tx, dungeon.domain_id)
