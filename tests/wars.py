"""Shorthand for tests of war."""

from statistics import mean

from acks_desktop.campaign.adventure.combat import turn_actions as turns
from acks_desktop.campaign.adventure.combat.field import Field
from acks_desktop.campaign.adventure.combat.foes import Foe
from acks_desktop.campaign.adventure.combat.setup_actions import join_fight, start_fight
from acks_desktop.campaign.adventure.war import army_actions, pools
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.land.domains.land_actions import claim_hexes
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.records.maps.actions import create_map
from acks_desktop.rules.war.battle import Clash
from acks_desktop.rules.war.lineup import Host, Lineup, open_ground
from acks_desktop.rules.war.troops import band_named
from acks_desktop.store.tables.combat import Fight
from acks_desktop.store.tables.domains import Domain
from tests.support import scores

PAIRINGS = [
    ("20 heavy infantry", "20 orc"),
    ("20 light infantry", "20 goblin"),
    ("20 heavy cavalry", "20 gnoll"),
    ("20 hobgoblin", "20 ogre"),
]


def lineup_of(book, ours, theirs, ground=None):
    sides = (("Red", ours), ("Blue", theirs))
    hosts = [Host(name, [band_named(each, book) for each in words.split(",")]) for name, words in sides]
    return Lineup(hosts, ground or open_ground("plains", book), book)


def _bands(book, pairing, with_morale):
    bands = [band_named(each, book) for each in pairing]
    return bands if with_morale else [each._replace(block=each.block.but(morale=None)) for each in bands]


def in_the_tracker(tx, pairing, runs, *, with_morale=False):
    """Man to man, from the first blow of the melee: the first side's share of wins, and each side's mean losses."""
    ours, theirs = _bands(tx.book, pairing, with_morale)
    results = []
    for _ in range(runs):
        fight_id = start_fight(tx, None, [Foe(theirs.block, theirs.men)], distance=5, outdoors=True)
        join_fight(tx, fight_id, Foe(ours.block, ours.men), "party")
        while not (field := Field(tx, fight_id)).is_decided or (field.actor and field.actor.row.last_blow):
            if field.fight.prompts:
                turns.answer_prompt(tx, fight_id, how="all")
            elif field.actor is None:
                turns.roll_initiative(tx, fight_id)
            elif field.enemies_of(field.actor):
                turns.attack_together(tx, fight_id)
            else:
                break
        down = [sum(who.hp <= 0 for who in field.fighters if who.side == side) for side in ("party", "foes")]
        results.append(({who.side for who in field.fighters if who.is_fighting} == {"party"}, *down))
        tx.delete(tx.get(Fight, fight_id))
    return [mean(each) for each in zip(*results, strict=True)]


def in_bulk(book, pairing, runs, *, with_morale=False):
    hosts = [Host("", [band]) for band in _bands(book, pairing, with_morale)]
    clash = Clash(Lineup(hosts, open_ground("plains", book), book), runs, 1)
    clash.gap[:] = 0
    clash.fight()
    return [(clash.winner == 0).mean(), *clash.by_side(clash.down).mean(axis=0)]


RED, BLUE, PINK, ROSE = 1, 2, 3, 4
RUFUS, BIANCA = 1, 2
BLUE_SEAT = (9, 3)


def borderland(tx):
    """Red and Blue have their seats eight clear hexes apart. Pink holds of Red, and Rose of Pink, on no map."""
    create_map(tx, "The March", 12, 5, "clear")
    skills = ["Command", "Military Strategy"]
    create_character(tx, "Rufus", "fighter", level=9, hp=50, player="Ines", proficiencies=skills, **scores(charisma=13))
    create_character(tx, "Bianca", "fighter", level=9, hp=50, **scores())
    terms = {"land_rate": 6_00, "morale": 0, "treasury": 50_000_00, "unplaced_hexes": 3, "spared": True}
    found_domain(tx, "Red", ruler_id=RUFUS, families=1000, **terms)
    found_domain(tx, "Blue", ruler_id=BIANCA, families=500, **terms)
    found_domain(tx, "Pink", liege_id=RED, families=600, **terms)
    found_domain(tx, "Rose", liege_id=PINK, families=600, **terms)
    for domain_id, columns in ((RED, (1, 2, 3)), (BLUE, (9, 8, 10))):
        for column in columns:
            claim_hexes(tx, 1, [(column, 3)], domain_id)


def at_home(view, domain_id):
    return {each.key: each.men for each in pools.garrison_pools(view, view.get(Domain, domain_id))}


def call_out(tx, domain_id, commander_id=None, **more):
    """An army of a domain's whole garrison."""
    name = f"The host of {tx.get(Domain, domain_id).name}"
    return army_actions.raise_army(tx, name, domain_id, commander_id, at_home(tx, domain_id), **more)
