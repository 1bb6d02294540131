"""A domain's forecast on paper."""

from collections.abc import Sequence

from reportlab.graphics.shapes import Drawing, Line, Polygon, PolyLine, String
from reportlab.lib.colors import Color, black
from reportlab.platypus import Spacer

from acks_desktop.campaign.land.domains.forecasts import PrintedForecast
from acks_desktop.core.columns import Many
from acks_desktop.core.money import GP
from acks_desktop.core.numbers import figure
from acks_desktop.pdf.document import Document, bind, parts_for
from acks_desktop.pdf.fonts import REGULAR
from acks_desktop.pdf.parts import GREY, RULE
from acks_desktop.rules.domains.forecast import likely

_HEIGHT = 104
_AXIS = 58
_BAND = Color(0, 0, 0, alpha=0.1)


def _chart(width: float, plans: Sequence[Many]) -> Drawing:
    """Each plan has a low, a middle and a high row. The first is dashed."""
    least = min(0.0, *(float(plan.min()) for plan in plans))
    most = max(least + 1, *(float(plan.max()) for plan in plans))
    drawing = Drawing(width, _HEIGHT)

    def height(value: float) -> float:
        return 4 + (value - least) / (most - least) * (_HEIGHT - 12)

    def points(values: Many) -> list[tuple[float, float]]:
        step = (width - _AXIS) / (len(values) - 1)
        return [(_AXIS + month * step, height(value)) for month, value in enumerate(values.tolist())]

    for value in (least, (least + most) / 2, most):
        y = height(value)
        drawing.add(Line(_AXIS, y, width, y, strokeColor=RULE, strokeWidth=0.4))
        drawing.add(String(_AXIS - 5, y - 2.5, figure(round(value)), fontName=REGULAR, fontSize=8, textAnchor="end"))
    for (low, middle, high), ink, dashes in zip(plans, (GREY, black), ([4, 3], []), strict=True):
        outline = points(low) + points(high)[::-1]
        drawing.add(Polygon([each for point in outline for each in point], fillColor=_BAND, strokeColor=None))
        line = [each for point in points(middle) for each in point]
        drawing.add(PolyLine(line, strokeColor=ink, strokeWidth=1.2, strokeDashArray=dashes))
    return drawing


def forecast_document(forecast: PrintedForecast, paper: str = "letter") -> Document:
    parts = parts_for(paper)
    title = f"Forecast for {forecast.domain}"
    span = f"{forecast.dates[0]} to {forecast.dates[-1]}"
    plans = (("", 3), ("Plan A, dashed", 4), ("Plan B", 4))
    families = [likely(each.families) for each in forecast.futures]
    treasuries = [likely(each.treasury) // GP for each in forecast.futures]
    middles = [each[1].tolist() for each in (*families, *treasuries)]
    months = [(date, *map(figure, figures)) for date, *figures in zip(forecast.dates, *middles, strict=True)]
    by_month = (("Date", 3), (">Families, A", 2), (">Families, B", 2), (">Treasury, A", 2), (">Treasury, B", 2))
    story = [
        *parts.title(title, span),
        *parts.heading("The plans"),
        parts.table(plans, forecast.orders),
        *parts.heading("How they end"),
        parts.table(plans, forecast.results),
        *parts.heading("Families", span, _HEIGHT + 30),
        _chart(parts.width, families),
        *parts.heading("Treasury, gp", span, _HEIGHT + 30),
        _chart(parts.width, treasuries),
        Spacer(1, 8),
        *parts.prose(forecast.method),
        *parts.heading("Month by month", "the middle run", 160),
        parts.table(by_month, months),
    ]
    return bind(title, paper, parts, [(title, story)])
