"""What a great harm does to one in service."""

from acks_desktop.store.tables.roster import Character


def count_calamity(who: Character) -> None:
    """A henchman's morale falls, before the roll that is now due (ruling E14)."""
    if who.employer_id:
        who.calamities += 1
        who.loyalty_due = True
