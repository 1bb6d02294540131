"""The criminal guilds that every settlement has (Starting City Criminal Guilds, ruling R52)."""

from typing import NamedTuple

from acks_desktop.core.dice import Cup
from acks_desktop.core.money import share
from acks_desktop.rules.roster.creation import pick
from acks_desktop.rules.tables.guilds import GuildRules


class NpcFigures(NamedTuple):
    boss_level: int
    revenue: int
    guild_revenue: int  # with the syndicates of its underbosses; 0 if it has none


def usual_members(market_class: int, rules: GuildRules) -> int:
    return rules.underworld.sizes[market_class - 1].members


def npc_guild(members: int, independent: bool, rules: GuildRules) -> NpcFigures:
    """By the largest row that its membership reaches, whatever the market."""
    sizes = rules.underworld.sizes
    row = next((size for size in sizes if members >= size.members), sizes[-1])
    return NpcFigures(row.levels[not independent], row.revenue, 0 if independent else row.guild_revenue)


def members_by_level(members: int, boss_level: int, rules: GuildRules) -> list[int]:
    """From level 0. Past the printed shares each level takes half of those left, up to one under the boss's."""
    counts = [share(members, rate) for rate in rules.underworld.shares]
    counts[0] += min(0, members - sum(counts))
    while (left := members - sum(counts)) > 0:
        is_top = len(counts) >= min(boss_level, len(rules.income)) - 1
        counts.append(left if is_top else (left + 1) // 2)
    return counts


def guild_name(cup: Cup, rules: GuildRules) -> str:
    return f"The {pick(rules.underworld.name_starts, cup)} {pick(rules.underworld.name_ends, cup)}"
