"""What every map reader gives back."""

from collections import Counter
from dataclasses import dataclass, field

from acks_desktop.campaign.maps.drawing import Drawing


@dataclass
class MapReading:
    drawing: Drawing = field(default_factory=Drawing)
    labels: int = 0  # as the file counts them: of hexes, sites and paths
    unmapped: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)

    @property
    def terrain(self) -> dict[str, int]:
        return dict(Counter(key or "blank" for key in self.drawing.terrain.values()).most_common())
