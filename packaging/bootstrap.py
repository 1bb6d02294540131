"""Set up ACKS Desktop in a virtual environment, and run it. Needs only Python 3.11 or later.

    python3 packaging/bootstrap.py                 open the window
    python3 packaging/bootstrap.py list domains F  any other arguments go to the command line
    python3 packaging/bootstrap.py --test          run the tests; further arguments go to pytest
    python3 packaging/bootstrap.py --build         build an installer for this system, in dist/

The environment is `.venv` in the checkout, or the folder that ACKS_VENV names.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = Path(os.environ.get("ACKS_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "packaging" / "constraints.txt"
LEAST_PYTHON = (3, 11)


def run_or_exit(command: list[str | Path], advice: str) -> None:
    """Set-up talks on stderr, so that a command's JSON is alone on stdout."""
    if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
        sys.exit(advice)


def has_pip() -> bool:
    try:
        return not subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True, check=False).returncode
    except OSError:
        return False


def install(extra: str) -> None:
    """Nothing is fetched once the environment holds what the project asks for."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    pins = hashlib.sha256(PINS.read_bytes()).hexdigest()
    record = VENV / "installed.txt"
    if PYTHON.exists() and record.exists() and {pins, *wanted} <= set(record.read_text(encoding="utf-8").splitlines()):
        return
    print(f"Setting up {VENV}. This happens once, and takes a minute or two.", file=sys.stderr, flush=True)
    if not has_pip():
        advice = "The environment could not be made. On Debian or Ubuntu, run: sudo apt install python3-venv"
        run_or_exit([sys.executable, "-m", "venv", VENV], advice)
    pip: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    advice = "The packages could not be installed. Check the connection and the disk's space, and run this again."
    run_or_exit([*pip, "--constraint", PINS, *wanted], advice)
    record.write_text("\n".join([pins, *wanted]), encoding="utf-8")


def main(arguments: list[str]) -> int:
    if sys.version_info < LEAST_PYTHON:
        sys.exit(f"ACKS Desktop needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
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
        [PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT
    )


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
