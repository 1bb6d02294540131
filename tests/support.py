"""Shorthand for tests of campaigns."""

from acks_desktop.campaign.adventure.aftermath.estate_actions import settle_estate
from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.campaign.people.roster.advance_actions import set_dead
from acks_desktop.store import file
from acks_desktop.store.tables import table_classes
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character


def do(campaign, action, *arguments, **keywords):
    """One step. Gives what the action returns."""
    with campaign.step(action.__name__) as tx:
        return action(tx, *arguments, **keywords)


def warnings_from(campaign, action, *arguments, **keywords):
    with campaign.step(action.__name__) as tx:
        action(tx, *arguments, **keywords)
    return "\n".join(tx.outcome.remarks)


def ask(campaign, query, *arguments, for_players=False, **keywords):
    with campaign.read() as view:
        return query(view.for_copy(players=for_players), *arguments, **keywords)


def domain(view, name):
    return view.get(Domain, ids_named(view, "domain", [name])[0])


def character(view, name):
    return view.get(Character, ids_named(view, "character", [name])[0])


def scores(strength=10, intelligence=10, wisdom=10, dexterity=10, constitution=10, charisma=10):
    return dict(locals())


def every_row(campaign):
    """The same state as `Campaign.dump`, undecoded, which is several times as quick to read."""
    with campaign.read() as view:
        return {table: view.db.execute(f'SELECT * FROM "{table}" ORDER BY id').fetchall() for table in table_classes()}


def scratch_campaign(path):
    """With no backups, and no waiting for the disk."""
    db = file.open_file(path).db
    db.execute("PRAGMA synchronous = OFF")
    return Campaign(path, db, backed_up=False)


def die_without_heirs(tx, character_id):
    set_dead(tx, character_id, True)
    settle_estate(tx, character_id, {})
