"""The fields of a place of evil, which the map and its own page both ask for."""

from acks_desktop.store.tables.sinkholes import Sinkhole
from acks_desktop.ui.widgets.fields import Field, money_field, whole_field

SOURCES_AT_FIRST = {"altar": 0, "dead": 0, "square_feet": Sinkhole.defaults()["square_feet"]}


def source_fields() -> list[Field]:
    return [
        money_field("altar", "A chaotic altar worth"),
        whole_field("dead", "Dead who lie here"),
        whole_field("square_feet", "In square feet"),
    ]
