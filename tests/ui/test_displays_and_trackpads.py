import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QFont, QInputDevice, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QMessageBox, QTreeView, QWidget

from acks_desktop.ui.maps.gestures import Swipes
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.placement import show_within_screen, within
from acks_desktop.ui.theme import apply_theme, dress
from acks_desktop.ui.widgets.fields import Choice

LAPTOP = QRect(0, 0, 1366, 720)  # 768, less the taskbar
POINTER = QPointF(200, 150)
NONE = Qt.KeyboardModifier.NoModifier


@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        (QRect(0, 0, 1366, 768), QRect(8, 40, 1350, 672)),
        (QRect(2400, 900, 1000, 600), QRect(358, 112, 1000, 600)),
        (QRect(100, 60, 1000, 600), QRect(100, 60, 1000, 600)),
    ],
)
def test_a_window_and_its_title_bar_are_kept_on_a_laptops_screen(wanted, given):
    assert within(wanted, LAPTOP) == given


@pytest.mark.parametrize(("width", "is_maximised"), [(700, False), (5000, True)])
def test_a_window_that_is_taller_than_the_screen_opens_within_it(qtbot, width, is_maximised):
    window = QWidget()
    qtbot.addWidget(window)
    window.resize(width, 5000)
    show_within_screen(window)
    assert window.isMaximized() == is_maximised
    window.showNormal()
    qtbot.waitUntil(lambda: window.screen().availableGeometry().contains(window.frameGeometry()))


@pytest.mark.parametrize("kind", [QTreeView, QMenu, QMenuBar, QMessageBox])
def test_the_themes_font_overrules_the_systems_own_for_tables_and_menus(qapp, kind):
    apply_theme("light")
    QApplication.setFont(QFont(qapp.font().family(), 8), kind.__name__)
    window = QWidget()
    dress(window)
    widget = kind(window)
    widget.ensurePolished()
    size = widget.font().pixelSize()
    QApplication.setFont(qapp.font(), kind.__name__)
    assert size == 13


def scroll(angle, pixels=(0, 0), phase=Qt.ScrollPhase.NoScrollPhase, keys=NONE, device=None, at_ms=1000):
    event = QWheelEvent(
        *(POINTER, POINTER, QPoint(*pixels), QPoint(*angle), Qt.MouseButton.NoButton, keys, phase, False),
        *(Qt.MouseEventSource.MouseEventNotSynthesized, device or QPointingDevice.primaryPointingDevice()),
    )
    event.setTimestamp(at_ms)
    return event


@pytest.fixture
def view(in_demo):
    in_demo.click("Map")
    found = in_demo.find("Map", MapView)
    found.centre_on((15, 15), 40)
    return found


def test_two_fingers_pan_the_map_and_a_wheel_or_a_pinch_zooms_it_at_the_pointer(view):
    before = view.position_of((15, 15))
    QApplication.sendEvent(view, scroll((60, -40), (30, -20), Qt.ScrollPhase.ScrollUpdate))
    assert (view.position_of((15, 15)) - before - QPointF(30, -20)).manhattanLength() <= 2
    assert view.side == 40

    under_pointer = view.cell_at(POINTER)
    QApplication.sendEvent(view, scroll((0, 120)))
    assert view.side == 50
    assert view.cell_at(POINTER) == under_pointer

    pinch = (Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice(), 2)
    QApplication.sendEvent(
        view, QNativeGestureEvent(*pinch, POINTER, POINTER, view.mapToGlobal(POINTER), 0.5, QPointF())
    )
    assert view.side == pytest.approx(75)
    assert view.cell_at(POINTER) == under_pointer


def test_on_windows_fingers_are_known_by_their_uneven_steps_and_a_pinch_comes_as_ctrl(qapp):
    swipes = Swipes("windows")
    assert swipes.movement(scroll((0, 120))) is None
    assert swipes.movement(scroll((0, 30))) is None  # a fine wheel
    assert swipes.movement(scroll((0, 8), keys=Qt.KeyboardModifier.ControlModifier)) is None
    assert swipes.movement(scroll((0, 8))) == QPointF(0, 4)
    assert swipes.movement(scroll((0, 120), at_ms=1020)) == QPointF(0, 60)  # the same swipe, grown fast
    assert swipes.movement(scroll((0, 120), at_ms=3000)) is None


@pytest.mark.parametrize(("window_system", "movement"), [("xcb", QPointF(0, 60)), ("wayland", None)])
def test_only_x11_is_believed_when_it_calls_a_device_a_touchpad(qapp, window_system, movement):
    finger = QPointingDevice.PointerType.Finger
    pad = QPointingDevice("pad", 9, QInputDevice.DeviceType.TouchPad, finger, QInputDevice.Capability.Scroll, 2, 2)
    assert Swipes(window_system).movement(scroll((0, 120), device=pad)) == movement


def test_the_list_of_matches_under_a_field_has_the_style(qtbot):
    apply_theme("light")
    choice = Choice("who", "Who", {1: "Ada", 2: "Adam"}, searchable=True)
    qtbot.addWidget(choice.widget)
    qtbot.keyClicks(choice.combo.lineEdit(), "A")
    assert "QAbstractItemView" in choice.combo.completer().popup().styleSheet()
