"""A pan paints only what comes into view, and nothing shows the seams."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRect
from PySide6.QtGui import QImage, QPainter

from acks_desktop.campaign.people.parties.whereabouts import Token
from acks_desktop.ui.maps.atlas import Layers, load_atlas
from acks_desktop.ui.maps.frame import Frame
from acks_desktop.ui.maps.tiles import Tiles
from acks_desktop.ui.maps.view import MapView
from tests.support import ask


def pixels(image):
    return np.frombuffer(image.constBits(), np.uint8).astype(int)


def test_a_frame_is_painted_only_where_it_has_not_been():
    frame = Frame()
    painted = []
    for area in (QRect(-10, 0, 100, 50), QRect(-10, 0, 100, 50), QRect(-3, 0, 100, 50), QRect(-3, -4, 100, 50)):
        frame.move_to(area, lambda _, part: painted.append(part))
    assert [part.width() * part.height() for part in painted] == [100 * 50, 7 * 50, 93 * 4, 7 * 4]


def test_a_tile_is_drawn_once_until_many_others_have_been():
    drawn = []

    def draw(area):
        drawn.append(area)
        return QImage(1, 1, QImage.Format.Format_RGB32)

    tiles = Tiles()
    image = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        for step in range(0, 600, 13):
            tiles.paint(painter, QRect(-step, step // 2, 500, 300), draw)
        assert [sum(one.intersects(other) for other in drawn) for one in drawn] == [1] * len(drawn)
        tiles.paint(painter, QRect(9000, 0, 4000, 4000), draw)
        drawn.clear()
        tiles.paint(painter, QRect(0, 0, 10, 10), draw)
    assert [area.contains(QPoint(5, 5)) for area in drawn] == [True]


@pytest.mark.parametrize("side", [14, 40])
def test_a_panned_map_looks_as_it_does_when_painted_whole(qtbot, demo, side):
    view = MapView()
    qtbot.addWidget(view)
    view.resize(400, 300)
    view.show_atlas(ask(demo, load_atlas, 1, Layers()))
    view.select((14, 12))
    view.show_tokens([Token(1, "Party", (12, 12), believed=(12, 12), route=[(col, 12) for col in range(13, 25)])])
    view.centre_on((12, 12), side)
    first = view.grab().toImage()
    for move in [(-37, 0)] * 6 + [(11, -23)] * 5 + [(29, 17)] * 3:
        view.pan(QPointF(*move))
        panned = view.grab().toImage()
    view.select((1, 1))
    view.grab()
    view.select((14, 12))
    whole = view.grab().toImage()
    assert panned != first
    assert np.abs(pixels(panned) - pixels(whole)).max() <= 8
