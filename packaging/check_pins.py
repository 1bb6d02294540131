"""Check that each Python and system that the app claims has a wheel of every pinned package. Needs uv on the PATH."""

import os
import subprocess
import sys
from itertools import product

from bootstrap import LEAST_GLIBC, LEAST_MACOS, LEAST_PYTHON, MOST_PYTHON, PINS, ROOT, dotted

PYTHONS = [f"3.{minor}" for minor in range(LEAST_PYTHON[1], MOST_PYTHON[1] + 1)]
SYSTEMS = [
    *map("-".join, product(("x86_64", "aarch64"), ("pc-windows-msvc", "apple-darwin"))),
    *(f"{processor}-manylinux_{major}_{minor}" for processor, (major, minor) in LEAST_GLIBC.items()),
]


def problem(python: str, system: str) -> str:
    command = ["uv", "pip", "compile", "pyproject.toml", "--all-extras", "--no-header", "--no-annotate"]
    command += ["--only-binary=:all:", f"--constraint={PINS}"]
    command += [f"--python-version={python}", f"--python-platform={system}"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{dotted(LEAST_MACOS)}.0"}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)
    if result.returncode:
        return result.stderr
    pins = {line.partition(";")[0] for line in PINS.read_text(encoding="utf-8").lower().replace("_", "-").splitlines()}
    return " ".join(f"{each} is not pinned." for each in result.stdout.split() if each not in pins)


if __name__ == "__main__":
    problems = {(python, system): problem(python, system) for python, system in product(PYTHONS, SYSTEMS)}
    for (python, system), found in problems.items():
        print(f"Python {python} on {system}: {found or 'every wheel is there'}")
    sys.exit(any(problems.values()))
