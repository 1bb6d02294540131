"""Overriding a derived number."""

from acks_desktop.campaign.base.links import Link, Subject
from acks_desktop.campaign.base.tx import Tx
from acks_desktop.campaign.base.validation import checked, line, money, one_of, whole
from acks_desktop.core.errors import Refusal
from acks_desktop.rules.domains.accounts import EXPENSES, REVENUE
from acks_desktop.store.tables.domains import Domain
from acks_desktop.store.tables.guilds import Syndicate
from acks_desktop.store.tables.overrides import Override
from acks_desktop.store.tables.roster import Character

# These are sums of other lines or orders, and are changed there.
_SUMS = ("vassals", "urban_investment", "other_revenue", "other_costs")
DOMAIN_KEYS = ("limit", *(key for key in (*REVENUE, *EXPENSES) if key not in _SUMS))
_TOPICS = {Subject.DOMAIN: "domains", Subject.SYNDICATE: "guilds", Subject.CHARACTER: "roster"}
_CHARACTER_KEYS = ("hp", "ac", "attack", "initiative", "surprise", "cleaves", "movement", "henchmen", "xp_adjustment")
_SYNDICATE_LIMITS = {
    "limit": whole("The limit", 0, 10**7),
    "control": whole("The number of members", 0, 10**7),
    **dict.fromkeys(("revenue", "guild_revenue"), money("The amount", 0, 10**11)),
}


def can_override(subject: Subject, key: str) -> bool:
    if subject == Subject.DOMAIN:
        return key in DOMAIN_KEYS
    if subject == Subject.SYNDICATE:
        return key in _SYNDICATE_LIMITS or key.startswith(("throw.", "trial."))
    return subject == Subject.CHARACTER and (key in _CHARACTER_KEYS or key.startswith(("save.", "throw.")))


def set_override(tx: Tx, link: Link, key: str, value: int, reason: str) -> None:
    """It stands until it is cleared. A domain's expenses are given as positive amounts."""
    one_of("something with numbers to override", _TOPICS)(link.subject)
    if not can_override(link.subject, key):
        raise Refusal("That number is worked out from others. Override one of those instead.")
    if link.subject == Subject.DOMAIN:
        name = tx.get(Domain, link.id or 0).name
        limit = whole("The limit", 0, 10**7) if key == "limit" else money("The amount", 0, 10**9)
    elif link.subject == Subject.SYNDICATE:
        name = tx.get(Syndicate, link.id or 0).name
        limit = _SYNDICATE_LIMITS.get(key, whole("The number", -100, 100))
    else:
        name = tx.get(Character, link.id or 0).name
        limit = whole("The value", -1000, 10_000)
    checked({"value": value}, {"value": limit})
    if not line(reason):
        raise Refusal("Give a reason, so that the number still explains itself.", field="reason")
    clear_override(tx, link, key)
    tx.add(Override(subject=link.subject, subject_id=link.id or 0, key=key, value=value, reason=line(reason)))
    tx.note(_TOPICS[link.subject], f"The judge overrode a number of {name}: {line(reason)}", link)


def clear_override(tx: Tx, link: Link, key: str) -> None:
    tx.delete(*tx.all(Override, subject=link.subject, subject_id=link.id, key=key))
