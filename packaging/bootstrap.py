"""Set up ACKS Desktop in a virtual environment, and run it. Needs only Python, from 3.11 to 3.15.

    python3 packaging/bootstrap.py                 open the window
    python3 packaging/bootstrap.py list domains F  any other arguments go to the command line
    python3 packaging/bootstrap.py --test          run the tests; further arguments go to pytest
    python3 packaging/bootstrap.py --build         build an installer for this system, in dist/

The environment is `.venv` in the checkout, or the folder that ACKS_VENV names.
"""

from __future__ import annotations

import hashlib
import os
import platform
import re
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
VENV = Path(os.environ.get("ACKS_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "packaging" / "constraints.txt"

# The limits of Qt's wheels, at the version that is pinned.
LEAST_PYTHON = (3, 11)
MOST_PYTHON = (3, 15)
LEAST_WINDOWS = (10,)
LEAST_MACOS = (14,)
LEAST_GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}
_MACOS_HIDING_ITS_VERSION = (10, 16)

# In order: without a connection, pip also says that it found no version.
_PIP_FAILURES = (
    ("No space left|not enough space|Disk quota", "The disk is full. The packages need about 1 GB."),
    (
        "CERTIFICATE_VERIFY_FAILED",
        "The package index's certificate was not trusted. Check this computer's clock, and any proxy's settings.",
    ),
    (
        "connection error|Max retries exceeded|Read timed out|incomplete-download",
        "The package index could not be reached. Check the connection. Only this first run needs one.",
    ),
    (
        "No matching distribution|no matching distributions|ResolutionImpossible",
        "The package that pip names above has no wheel for {system} in the index that it asked. "
        "Use another Python, or the built app: see docs/installing.md.",
    ),
)


class System(NamedTuple):
    python: tuple[int, ...]
    kind: str  # as sys.platform
    processor: str
    version: tuple[int, ...]  # of Windows or macOS, or of glibc on Linux; empty where that has none
    is_64_bit: bool = True
    is_free_threaded: bool = False


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def this_system() -> System:
    if sys.platform == "win32":
        version = platform.version()
    elif sys.platform == "darwin":
        version = platform.mac_ver()[0]
    else:
        library, version = platform.libc_ver()
        version = version if library == "glibc" else ""
    return System(
        python=sys.version_info[:2],
        kind=sys.platform,
        processor=platform.machine(),
        version=tuple(map(int, re.findall(r"\d+", version)[:2])),
        is_64_bit=sys.maxsize > 2**32,
        is_free_threaded=bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
    )


def unmet_need(system: System) -> str | None:
    if not LEAST_PYTHON <= system.python <= MOST_PYTHON:
        return f"a Python from {dotted(LEAST_PYTHON)} to {dotted(MOST_PYTHON)}, and this is {dotted(system.python)}"
    if not system.is_64_bit:
        return "a 64-bit Python, and this one is 32-bit"
    if system.is_free_threaded:
        return "the ordinary build of Python, and this one is free-threaded"
    if system.kind == "win32" and system.version < LEAST_WINDOWS:
        return f"Windows {dotted(LEAST_WINDOWS)} or later"
    if system.kind == "darwin" and system.version < LEAST_MACOS and system.version != _MACOS_HIDING_ITS_VERSION:
        return f"macOS {dotted(LEAST_MACOS)} or later, and this is {dotted(system.version)}"
    if system.kind == "linux" and system.version < LEAST_GLIBC.get(system.processor, ()):
        found = dotted(system.version) or "another C library"
        return f"glibc {dotted(LEAST_GLIBC[system.processor])} or later, and this system has {found}"
    return None


def pip_advice(log: str) -> str:
    system = f"Python {platform.python_version()} on {sysconfig.get_platform()}"
    for signs, advice in _PIP_FAILURES:
        if re.search(signs, log):
            return advice.format(system=system)
    return "The cause is in pip's message above."


def has_pip() -> bool:
    try:
        return not subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True, check=False).returncode
    except OSError:
        return False


def install_wheels(wanted: list[str]) -> None:
    """Nothing is compiled, which could take an hour. pip keeps the terminal for its progress, so its log is read."""
    log = VENV / "pip.log"
    log.unlink(missing_ok=True)
    options: list[str | Path] = ["--only-binary=:all:", "--constraint", PINS, "--disable-pip-version-check"]
    if subprocess.call([PYTHON, "-m", "pip", "install", "--log", log, *options, *wanted], stdout=sys.stderr):
        said = log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""
        sys.exit(f"The packages could not be installed. {pip_advice(said)}")
    log.unlink(missing_ok=True)


def install(extra: str) -> None:
    """Nothing is fetched once the environment holds what the project asks for."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    pins = hashlib.sha256(PINS.read_bytes()).hexdigest()
    record = VENV / "installed.txt"
    if PYTHON.exists() and record.exists() and {pins, *wanted} <= set(record.read_text(encoding="utf-8").splitlines()):
        return
    print(f"Setting up {VENV}. This happens once, and downloads over 100 MB.", file=sys.stderr, flush=True)
    # Set-up talks on stderr, so that a command's JSON is alone on stdout.
    if not has_pip() and subprocess.call([sys.executable, "-m", "venv", VENV], stdout=sys.stderr):
        sys.exit(
            f"{VENV} could not be made. Check that its folder can be written to, or name another in ACKS_VENV. "
            "On Debian or Ubuntu, this also needs: sudo apt install python3-venv"
        )
    install_wheels(wanted)
    record.write_text("\n".join([pins, *wanted]), encoding="utf-8")


def main(arguments: list[str]) -> int:
    if need := unmet_need(this_system()):
        sys.exit(f"ACKS Desktop needs {need}. See docs/installing.md.")
    extra = {"--test": "dev", "--build": "build"}.get(arguments[0], "") if arguments else ""
    install(extra)
    if extra == "build":
        return subprocess.call([PYTHON, ROOT / "packaging" / "build.py"])
    # Where PYTHONDONTWRITEBYTECODE is set, every start would otherwise compile the whole app again.
    subprocess.call([PYTHON, "-m", "compileall", "-qq", ROOT / "acks_desktop"])
    if not extra:
        return subprocess.call([PYTHON, ROOT / "main.py", *arguments])
    probe = "import sys; from acks_desktop.launch import qt_problem; sys.exit(qt_problem())"
    return subprocess.call([PYTHON, "-c", probe], cwd=ROOT) or subprocess.call(
        [PYTHON, "-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments[1:]], cwd=ROOT
    )


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
