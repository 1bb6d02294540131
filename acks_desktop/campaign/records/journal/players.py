"""Who the players are, and what is each one's own."""

import json
from collections import defaultdict
from typing import NamedTuple

from acks_desktop.campaign.base.links import Link, Subject, stored_link
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.subjects import main_link
from acks_desktop.core.errors import Refusal
from acks_desktop.core.names import did_you_mean, fold

_HELD = (Subject.CHARACTER, Subject.HERO, Subject.DOMAIN, Subject.SYNDICATE, Subject.VENTURE)


class Player(NamedTuple):
    name: str
    own: list[Link]  # characters, each before those who serve; then their domains, guilds and ventures

    def ids(self, subject: Subject) -> list[int]:
        return [link.id for link in self.own if link.subject == subject and link.id]


def _with_retinue(view: View, masters: list[int]) -> list[int]:
    """A henchman or follower who has a player is that player's alone, and so is anyone who serves him or her."""
    serving = defaultdict(list)
    query = "SELECT id, coalesce(employer_id, leader_id) AS master FROM character WHERE trim(player) = '' AND master"
    for row, master in view.rows(f"{query} ORDER BY id"):
        serving[master].append(row)
    found = []
    waiting = masters[::-1]
    while waiting:
        found.append(waiting.pop())
        waiting += serving.pop(found[-1], [])[::-1]
    return found


def _holdings(view: View, people: list[int]) -> list[Link]:
    """The dead hold theirs until their estates are settled."""
    living = (
        "(SELECT id FROM character WHERE NOT (dead AND estate_settled) AND id IN (SELECT value FROM json_each(?1)))"
    )
    partner = f"id IN (SELECT venture_id FROM venturepartner WHERE character_id IN {living})"
    held = {
        Subject.DOMAIN: f"ruler_id IN {living}",
        Subject.SYNDICATE: f"boss_id IN {living}",
        Subject.VENTURE: f"leader_id IN {living} OR {partner}",
    }
    return [Link(Subject.CHARACTER, each) for each in people] + [
        Link(subject, row)
        for subject, condition in held.items()
        for (row,) in view.rows(f"SELECT id FROM {subject} WHERE {condition} ORDER BY id", json.dumps(people))
    ]


def players(view: View) -> list[Player]:
    """In alphabetical order. A name is one player however its letters are cased."""
    is_acks = view.settings.system == "acks"
    named = dict[str, tuple[str, list[int]]]()
    for row, name in view.rows(f"SELECT id, player FROM {'character' if is_acks else 'hero'} ORDER BY id"):
        if fold(name):
            named.setdefault(fold(name), (name.strip(), []))[1].append(row)
    return [
        Player(
            name, _holdings(view, _with_retinue(view, ids)) if is_acks else [Link(Subject.HERO, each) for each in ids]
        )
        for _, (name, ids) in sorted(named.items())
    ]


def everyone(view: View) -> list[Player]:
    if found := players(view):
        return found
    raise Refusal("No character has a player yet. Name each one's player on the Roster, under Details.")


def player_named(view: View, name: str) -> Player:
    found = {fold(each.name): each for each in everyone(view)}
    if fold(name) not in found:
        names = [each.name for each in found.values()]
        hint = did_you_mean(name, names) or f" The players are: {', '.join(names[:40])}."
        raise Refusal(f"There is no player named “{name}”.{hint}")
    return found[fold(name)]


def addressees(view: View, event_id: int) -> set[Link]:
    """What a line is about, or else the first thing that it links to which a player could hold.

    A note's later links do not count, or a warning against a rival would go to the rival too. Anything else that a line
    of play was said to be about does.
    """
    subject, subject_id, text = view.rows(
        "SELECT subject, subject_id, text || detail FROM event WHERE id = ?", event_id
    )[0]
    query = "SELECT words, subject, subject_id FROM mention WHERE event_id = ? ORDER BY instr(?, '[[' || words || ']]')"
    mentions = [(words, stored_link(*target)) for words, *target in view.rows(query, event_id, text)]
    if about := stored_link(subject, subject_id):
        mentions.insert(0, ("", main_link(about)))
    held = [(words, link) for words, link in mentions if link and link.subject in _HELD]
    return {link for place, (words, link) in enumerate(held) if place == 0 or not words}


def readers_of(view: View, event_id: int) -> list[str]:
    """The players who hold any of a line's addressees."""
    links = addressees(view, event_id)
    return [each.name for each in players(view) if not links.isdisjoint(each.own)]
