"""Times `acks import map`, start-up included, on 250,000 hexes in each format and on files past the limits.

Run it as `python -m tests.benchmarks.map_import`. It exits with 1 if a target is missed.
"""

import gzip
import json
import random
import shutil
import subprocess
import sys
import time
from itertools import product

from acks_desktop.campaign.base.door import Campaign
from tests.benchmarks.measuring import scratch
from tests.exchange import files

SIDE = 500
IMPORT_SECONDS = 5
REFUSAL_SECONDS = 2
NAMES = ("forest", "hills", "swamp", "ocean")


def large_maps():
    """Each has a town to every 100 hexes, and 100 rivers from top to bottom, where its format can hold them."""
    dice = random.Random(1)
    columns = [[dice.randrange(4) for _ in range(SIDE)] for _ in range(SIDE)]
    cells = list(product(range(SIDE), repeat=2))
    towns = set(dice.sample(cells, len(cells) // 100))
    rivers = range(0, SIDE, 5)

    def centre(col, row, wide=225, high=300):
        return high / 2 + wide * col, high / 2 + high * (row + col % 2 / 2)

    def town(cell, text):
        return text if cell in towns else ""

    def river(col, *pitch):
        return [centre(col + row // 10 % 2, row, *pitch) for row in range(0, SIDE, 10)]

    lines = [f"{x:02}.{y:02} {NAMES[columns[x][y]]}" + town((x, y), f' town "Town {x} {y}"') for x, y in cells]
    yield "Text Mapper", "\n".join(lines + [f"{x:02}.00-{x:02}.{SIDE - 1} river" for x in rivers])
    body = [files.feature("Town", *centre(*cell), "Town") for cell in sorted(towns)]
    body += [files.shape("river", *river(col)) for col in rivers]
    yield "Worldographer", files.zipped(files.worldographer("".join(body), columns))
    tail = "".join(files.hexographer_line("river", *(f"{x},{y}" for x, y in river(col))) for col in rivers)
    yield (
        "Hexographer",
        files.hexographer([NAMES[columns[x][y]] for x, y in cells], (SIDE, SIDE), tail).encode("utf-16"),
    )
    objects = [
        '<object type="town" name="Town" x="{}" y="{}"/>'.format(*centre(*cell, 30, 40)) for cell in sorted(towns)
    ]
    for col in rivers:
        points = " ".join(f"{x},{y}" for x, y in river(col, 30, 40))
        objects.append(f'<object type="river"><polyline points="{points}"/></object>')
    ground = files.layer([columns[x][y] + 1 for y, x in cells], "zlib")
    yield "Tiled", files.tiled(f"{ground}<objectgroup>{''.join(objects)}</objectgroup>", (SIDE, SIDE))
    rows = [["x", "y", "terrain", "feature"], *([x, y, NAMES[columns[x][y]], town((x, y), "Town")] for x, y in cells)]
    yield "CSV key", "\n".join(",".join(map(str, row)) for row in rows)
    yield "xlsx key", files.workbook(rows)


def oversized_maps():
    cells = list(product(range(1100), range(1000)))
    yield "Text Mapper", "\n".join(f"{x:02}.{y:02} forest" for x, y in cells)
    yield "Worldographer", files.zipped(files.worldographer(columns=[[2] * 1000] * 1100))
    yield "Hexographer", files.hexographer(["Hills"] * len(cells), (1100, 1000)).encode("utf-16")
    yield "Tiled", files.tiled(files.layer([1] * len(cells)), (1100, 1000))
    yield "CSV key", "x,y,terrain\n" + "\n".join(f"{x},{y},forest" for x, y in cells)
    yield "200 MB of gzip", gzip.compress(bytes(200 * 2**20), 1)


def timed(folder, content):
    source = folder / "source"
    source.write_bytes(content.encode() if isinstance(content, str) else content)
    campaign = shutil.copy(folder / "empty.acks", folder / "campaign.acks")
    start = time.perf_counter()
    command = [sys.executable, "-m", "acks_desktop", "import", "map", campaign, source, "--json"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return time.perf_counter() - start, result


def main():
    missed = False
    with scratch() as folder:
        Campaign.create(folder / "empty.acks", seed=1).close()
        for verb, maps, target in (("Import", large_maps, IMPORT_SECONDS), ("Refuse", oversized_maps, REFUSAL_SECONDS)):
            for title, content in maps():
                seconds, result = timed(folder, content)
                if verb == "Import":
                    assert json.loads(result.stdout or "{}").get("hexes") == SIDE * SIDE, result.stderr
                else:
                    assert result.returncode == 1 and "the most" in result.stderr.lower(), result.stderr
                missed |= seconds >= target
                print(f"{verb} {title:<16}{seconds:6.2f} s  {'within' if seconds < target else 'OVER'} {target} s")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
