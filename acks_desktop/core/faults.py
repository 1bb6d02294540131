"""The log of unexpected errors."""

from contextlib import suppress
from pathlib import Path

from acks_desktop import __version__
from acks_desktop.core.paths import log_folder


def log_fault(error: BaseException) -> Path:
    """Append the traceback to the log and give its path. A log that cannot be written must not hide the error."""
    import logging
    from logging.handlers import RotatingFileHandler

    path = log_folder() / "acks-desktop.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(path, maxBytes=1_000_000, backupCount=3, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        trace = (type(error), error, error.__traceback__)
        handler.handle(logging.LogRecord("acks", logging.ERROR, "", 0, "version %s", (__version__,), trace))
        handler.close()
    return path
