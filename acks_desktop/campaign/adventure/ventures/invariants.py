"""What must be true of ventures. Every coin that bought a cargo, or made a profit, is accounted for."""

from acks_desktop.campaign.adventure.ventures.accounts import PROFIT
from acks_desktop.campaign.base.topic import Invariant, none_of
from acks_desktop.campaign.records.ledger.books import booked

_KINDS = ", ".join(f"'{kind}'" for kind in PROFIT)

INVARIANTS: tuple[Invariant, ...] = (
    none_of(
        "{} paid {:.0f} cp for goods, but those that it holds, sold or lost cost {:.0f} cp.",
        f"SELECT name, -{booked('venture', 'purchase')} AS paid, (SELECT total(cost) FROM cargo WHERE venture_id "
        "= venture.id)"
        " + (SELECT total(goods_sold + goods_lost - goods_given) FROM expedition WHERE venture_id = venture.id) AS cost"
        " FROM venture WHERE paid != cost",
    ),
    none_of(
        "An expedition of {} declared a profit of {} cp, but its accounts show {:.0f} cp.",
        "SELECT name, profit, (SELECT total(amount) FROM booking WHERE book = 'venture' AND owner_id = venture_id"
        f" AND period = expedition.id AND kind IN ({_KINDS})) - goods_sold - goods_lost AS booked"
        " FROM expedition JOIN venture ON venture.id = venture_id WHERE profit != booked",
    ),
    none_of(
        "{} pays its crew without being on one expedition, or the other way about.",
        "SELECT name FROM venture WHERE (paid_day IS NOT NULL) !="
        " (SELECT count(*) FROM expedition WHERE venture_id = venture.id AND ended IS NULL)",
    ),
    none_of(
        "{} is trading in a market where it is not.",
        "SELECT name FROM visit JOIN venture ON venture.id = venture_id"
        " WHERE visit.left_day IS NULL AND (venture.market_id IS NOT visit.market_id OR arrive_day IS NOT NULL)",
    ),
)
