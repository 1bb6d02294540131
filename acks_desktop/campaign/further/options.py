"""Which of the further rules are in force."""

from acks_desktop.campaign.view import View
from acks_desktop.store.tables.further import FurtherOptions


def options_of(view: View) -> FurtherOptions:
    return view.first(FurtherOptions) or FurtherOptions(id=1)
