"""Where the app's own files are, and the only module that asks appdirs."""

import os
from pathlib import Path

import appdirs

_PACKAGE = Path(__file__).resolve().parent.parent
_DIRS = appdirs.AppDirs("acks-desktop", appauthor=False)
HOME_VARIABLE = "ACKS_DESKTOP_HOME"  # one folder for everything, for a portable copy or a test


def bundled(*parts: str) -> Path:
    """A file under data/, docs/ or resources/, whether installed, frozen or in a checkout."""
    installed = _PACKAGE / "_bundled"
    return (installed if installed.is_dir() else _PACKAGE.parent).joinpath(*parts)


def _user_folder(usual: str, portable: str) -> Path:
    home = os.environ.get(HOME_VARIABLE)
    return Path(home, portable) if home else Path(usual)


def data_folder() -> Path:
    return _user_folder(_DIRS.user_data_dir, "data")


def log_folder() -> Path:
    return _user_folder(_DIRS.user_log_dir, "log")


def config_folder() -> Path:
    return _user_folder(_DIRS.user_config_dir, "config")
