"""Shorthand for tests of research."""

from acks_desktop.campaign.base.agenda import warnings
from acks_desktop.campaign.base.clock import advance_days
from acks_desktop.campaign.base.tx import RollKey
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.magic.research.queries import queue_of
from acks_desktop.campaign.people.roster.actions import create_character
from acks_desktop.campaign.reference.sheets import sheet
from tests.support import ask, do, scores

POTION = {"form": "potion", "effects": [("Invisibility", 2, "once")], "monster": "Ogre"}


def scholar(campaign, name="Quill", class_key="mage", level=11, gold=100_000, **given):
    """With every room that research needs, of too little value for a bonus."""
    rooms = dict.fromkeys(("library", "workshop", "laboratory", "mortuary"), 12_000_00)
    return do(campaign, create_character, name, class_key, level=level, gold=gold * 100, **rooms | scores() | given)


def queue(campaign, caster):
    return [(each.project.name, each.status, each.days_done) for each in ask(campaign, queue_of, caster)]


def wait(campaign, days, throws=(), **others):
    """Each throw is a day, a project and its faces. Another purpose's dice are given in the same way, by keyword."""
    dice = {
        RollKey(day, purpose, subject): faces
        for purpose, rolls in ({"research": throws} | others).items()
        for day, subject, *faces in rolls
    }
    with campaign.step("Wait", real_dice=dice) as tx:
        advance_days(tx, days)
    return tx.outcome


def purse(campaign, character_id):
    return ask(campaign, sheet, character_id).purse.value / 100


def rows(campaign, table, **equal):
    return ask(campaign, View.all, table, **equal)


def today(campaign):
    return "\n".join(each.text for each in ask(campaign, warnings))
