"""Every topic's phases and decisions."""

from acks_desktop.campaign.domains import month
from acks_desktop.campaign.research import phases as research

# The order of a day (ruling R02). Work that ends on the first of a month belongs to the month that is closing, and
# new work starts last, so that it can be paid for out of whatever the day brought in.
PHASES = (research.FINISH, month.CLOSE, research.START)

CHOICES = {choice.kind: choice for choice in (research.RETRY,)}
