"""The orders of an army in the field."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from acks_desktop.campaign.adventure.war.army_actions import buy_rations, disband_army, edit_army, order_march
from acks_desktop.campaign.adventure.war.battle_actions import free_captives
from acks_desktop.campaign.adventure.war.captives import ransom_of
from acks_desktop.campaign.adventure.war.marching import goal_named
from acks_desktop.campaign.adventure.war.queries import armies_of
from acks_desktop.campaign.adventure.war.sides import commander_of
from acks_desktop.campaign.adventure.war.siege_actions import annex, assault, lift_siege, pillage
from acks_desktop.campaign.adventure.war.troops import head_count
from acks_desktop.campaign.adventure.war.upkeep import days_in, price_of_food
from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.view import View
from acks_desktop.campaign.records.journal.players import Player
from acks_desktop.campaign.records.maps.country import ground_at
from acks_desktop.campaign.records.maps.placing import hex_of
from acks_desktop.campaign.reference.orders.lines import Deed, Lines, OrderLine, Section, among
from acks_desktop.campaign.reference.orders.number_words import in_figures
from acks_desktop.core.money import gp
from acks_desktop.core.names import fold
from acks_desktop.core.numbers import count, figure, parse_whole
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.roster import Character
from acks_desktop.store.tables.war import Army, Captives, Siege


def _siege(view: View, army: Army, siege: Siege) -> OrderLine:
    domain = view.get(Domain, siege.domain_id)
    choices: dict[str, Callable[[Tx, int], object]] = {"Assault": assault}
    if siege.next_day is None:
        choices = {"Make it a vassal": annex, "Sack it": lambda tx, _: pillage(tx, army.id, domain.id)}
    order = f"The {'siege' if siege.next_day else 'occupation'} of {domain.name}"
    return Lines("siege", siege.id, army.name).choice("course", order, "", choices | {"Leave": lift_siege})


def prisoners_section(view: View, player: Player) -> Section:
    """A ransom is paid only if the judge lets the order stand."""
    holders = {view.get(Domain, each).purse_id for each in player.ids(Subject.DOMAIN)}
    holders |= {view.get(Character, each).purse_id for each in player.ids(Subject.CHARACTER)}
    choices = {"Ransom": partial(free_captives, for_ransom=True), "Set free": partial(free_captives)}
    lines = [
        Lines("captives", each.id, "Prisoners").choice(
            "fate", f"{each.name} × {figure(each.men)}", f"Worth {gp(ransom_of(view, each))}", choices
        )
        for each in view.all(Captives)
        if each.purse_id in holders
    ]
    return Section("Prisoners", "", lines, player.own[0])


def _section(view: View, army: Army, officers: dict[int | None, str]) -> Section:
    army_id = army.id
    map_id = army.map_id

    def march(view: View, typed: str) -> Deed:
        if fold(typed).rstrip(".") in ("disband", "stand down"):
            return Deed("Disband", lambda tx: disband_army(tx, army_id))
        cell = goal_named(view, view.get(Army, army_id), typed)
        return Deed(f"March to {ground_at(view, map_id or 0, cell).name}", lambda tx: order_march(tx, army_id, [cell]))

    def feed(view: View, typed: str) -> Deed:
        weeks = parse_whole(in_figures(typed).lower().removesuffix("s").removesuffix("week"))
        price = price_of_food(view, view.get(Army, army_id), head_count(view, army_id), days_in(view, weeks))
        return Deed(
            f"Buy {count(weeks, 'week')} of rations, for {price.text}", lambda tx: buy_rations(tx, army_id, weeks)
        )

    lines = Lines("army", army_id, army.name)
    found = [lines.line("march", "March to", march, hint="A hex or a place; home; or disband")] if map_id else []
    if siege := view.first(Siege, army_id=army_id):
        found.insert(0, _siege(view, army, siege))
    found.append(lines.line("rations", "Buy rations", feed, hint="So many weeks"))
    commander = commander_of(view, army)
    commander_id = commander.id if commander else None
    leaders = among(
        {None: "Nobody", **officers, commander_id: commander.name if commander else "Nobody"}, "one of your people"
    )
    hint = "One of your characters or henchmen"
    found.append(lines.standing("commander_id", "Commander", leaders, commander_id, edit_army, hint))
    about = Link(Subject.DOMAIN, army.domain_id) if army.domain_id else Link(Subject.CHARACTER, army.commander_id)
    return Section(
        army.name,
        f"at {hex_of(view, army)}" if map_id else "",
        [replace(each, secretive="always") for each in found],
        about,
    )


def army_sections(view: View, player: Player) -> list[Section]:
    people = player.ids(Subject.CHARACTER)
    officers: dict[int | None, str] = {each: who.name for each in people if not (who := view.get(Character, each)).dead}
    return [_section(view, each, officers) for each in armies_of(view, player.ids(Subject.DOMAIN), people)]
