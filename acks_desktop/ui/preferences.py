"""What the app remembers about this computer's user. Nothing of a campaign is kept here."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings

from acks_desktop.core.paths import config_folder

MOST_RECENT = 8


def _settings() -> QSettings:
    return QSettings(str(config_folder() / "window.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: Any = None) -> Any:
    return _settings().value(key, default)


def remember(key: str, value: object) -> None:
    _settings().setValue(key, value)


def recent_campaigns() -> list[Path]:
    return [Path(line) for line in str(recall("recent", "")).splitlines() if Path(line).is_file()]


def note_opened(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_campaigns()])
    remember("recent", "\n".join(map(str, list(paths)[:MOST_RECENT])))
