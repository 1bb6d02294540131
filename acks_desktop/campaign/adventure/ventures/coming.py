"""The arrivals of ventures, and of the merchants who will deal with them."""

from acks_desktop.campaign.base.links import Link, Notice, Subject
from acks_desktop.campaign.base.view import View
from acks_desktop.core.numbers import count

WITH_PLACES = "FROM venture LEFT JOIN market here ON here.id = market_id LEFT JOIN market goal ON goal.id = bound_id"


def arrivals(view: View) -> list[Notice]:
    arriving = view.rows(
        f"SELECT venture.id, venture.name, goal.name, arrive_day {WITH_PLACES} WHERE arrive_day IS NOT NULL"
    )
    return [
        Notice(f"{name} reaches {goal or 'the end of its journey'}", Link(Subject.VENTURE, row), day)
        for row, name, goal, day in arriving
    ]


def coming(view: View) -> list[Notice]:
    merchants = view.rows(
        "SELECT venture_id, market.name, merchant.day, count(*) FROM visit JOIN merchant ON visit_id = visit.id"
        " JOIN market ON market.id = market_id WHERE left_day IS NULL AND merchant.day > ? GROUP BY 1, 3",
        view.today,
    )
    dealing = view.rows(
        "SELECT venture_id, venture.name, market.name, leave_day FROM tourstop JOIN venture ON venture.id = venture_id"
        " JOIN market ON market.id = tourstop.market_id WHERE leave_day IS NOT NULL"
    )
    orders = view.rows(
        "SELECT DISTINCT venture_id, name, tradeorder.day FROM tradeorder JOIN visit ON visit.id = visit_id"
        " JOIN venture ON venture.id = venture_id WHERE visit.left_day IS NULL"
    )
    return [
        *(Notice(f"{name} tries its orders again", Link(Subject.VENTURE, row), day) for row, name, day in orders),
        *(Notice(f"{name} deals in {place}", Link(Subject.VENTURE, row), day) for row, name, place, day in dealing),
        *arrivals(view),
        *(
            Notice(f"{count(n, 'more merchant')} will deal in {name}", Link(Subject.VENTURE, row), day)
            for row, name, day, n in merchants
        ),
    ]
