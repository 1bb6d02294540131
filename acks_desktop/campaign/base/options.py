"""Which of the further rules are in force."""

from acks_desktop.campaign.base.view import View
from acks_desktop.store.tables.campaign import FurtherOptions


def options_of(view: View) -> FurtherOptions:
    return view.first(FurtherOptions) or FurtherOptions(id=1)
