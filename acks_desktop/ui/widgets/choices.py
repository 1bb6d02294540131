"""Fields that choose among a campaign's characters, domains or monsters."""

from collections.abc import Mapping
from typing import Any

from acks_desktop.campaign.base.naming import living_names, names_by_id
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.people.bestiary.queries import bestiary
from acks_desktop.core.errors import Refusal
from acks_desktop.ui.widgets.fields import Choice


def _or_none(names: Mapping[int, str], none: str) -> dict[Any, str]:
    return {None: none, **names} if none else dict(names)


def characters(view: View, none: str = "") -> dict[Any, str]:
    """`none` names the choice of nobody, where that is allowed."""
    return _or_none(names_by_id(view, "character"), none)


def domains(view: View, none: str = "") -> dict[Any, str]:
    return _or_none(names_by_id(view, "domain"), none)


def monsters(view: View, of_type: str = "") -> dict[str, str]:
    names = {key: each.name for key, each in bestiary(view).items() if not of_type or of_type in each.types}
    return dict(sorted(names.items(), key=lambda pair: pair[1]))


def character_choice(view: View, key: str, title: str, none: str = "") -> Choice:
    return Choice(key, title, characters(view, none), searchable=True)


def living_choice(view: View, key: str = "character_id", title: str = "Character", none: str = "") -> Choice:
    if not (options := _or_none(living_names(view), none)):
        raise Refusal("There is nobody on the roster yet.")
    return Choice(key, title, options, searchable=True)


def domain_choice(view: View, key: str = "domain_id", title: str = "Domain", none: str = "") -> Choice:
    return Choice(key, title, domains(view, none), searchable=True)


def ruler_choice(options: Mapping[Any, str], title: str = "Ruler") -> Choice:
    """One of the roster, or any name."""
    choice = Choice("ruler_id", title, options, hint="Or type any name.", free=True, proper_names=True)
    choice.show_value(None)
    return choice
