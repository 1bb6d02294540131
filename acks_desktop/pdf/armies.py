"""A player's armies, and those that the players know of."""

from acks_desktop.campaign.adventure.war.queries import ArmiesKnown, ArmyReport
from acks_desktop.core.numbers import figure
from acks_desktop.pdf.column import Box, Column, Strip


def _army(column: Column, report: ArmyReport) -> list[Strip]:
    boxes = [Box(each.label, each.text) for each in (report.strength, report.pace, report.food, report.wages)]
    units = [(each.name, each.source, each.state, figure(each.men)) for each in report.units]
    strips = [column.boxes(boxes, 11), *column.table((("Troops", 4), ("From", 4), ("", 4), (">Number", 1.4)), units)]
    return column.section(report.army.name, strips, " · ".join(filter(None, (report.commander, report.doing))))


def armies(column: Column, known: ArmiesKnown) -> list[Strip]:
    own = [strip for each in known.own for strip in _army(column, each)]
    lists = {
        "Your prisoners": known.prisoners,
        "Your men in captivity": known.captured,
        "Other armies in the field": known.sighted,
        "Bandits in your vassals' lands": known.bandits,
    }
    return own + column.entries({title: "; ".join(each) for title, each in lists.items()})
