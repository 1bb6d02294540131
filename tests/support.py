"""Shorthand for tests of campaigns."""

from acks_desktop.campaign.base.naming import ids_named
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character


def do(campaign, action, *arguments, **keywords):
    """One step. Gives what the action returns."""
    with campaign.step(action.__name__) as tx:
        return action(tx, *arguments, **keywords)


def warnings_from(campaign, action, *arguments, **keywords):
    with campaign.step(action.__name__) as tx:
        action(tx, *arguments, **keywords)
    return "\n".join(tx.outcome.warnings)


def ask(campaign, query, *arguments, **keywords):
    with campaign.read() as view:
        return query(view, *arguments, **keywords)


def domain(view, name):
    return view.get(Domain, ids_named(view, "domain", [name])[0])


def character(view, name):
    return view.get(Character, ids_named(view, "character", [name])[0])


def scores(strength=10, intelligence=10, wisdom=10, dexterity=10, constitution=10, charisma=10):
    return dict(locals())
