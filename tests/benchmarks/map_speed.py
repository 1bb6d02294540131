"""How fast the map is at 1600 x 1000, with borders, rivers and labels on: `python -m tests.benchmarks.map_speed`.

Times are of the processor, so that a busy machine disturbs them less; `--wall` uses the clock instead.
It exits 1 if a target is missed.
"""

import base64
import math
import multiprocessing
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import time
import zlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtWidgets import QApplication

from acks_desktop.campaign.base.door import Campaign
from acks_desktop.campaign.land.domains.actions import found_domain
from acks_desktop.campaign.records.maps.actions import add_drawing
from acks_desktop.campaign.records.maps.drawing import Caption, Course, Drawing, Spot
from acks_desktop.core.bulk import collect_rarely
from acks_desktop.ui.maps import exports
from acks_desktop.ui.maps.atlas import Layers, load_atlas
from acks_desktop.ui.maps.gestures import ZOOM_STEP
from acks_desktop.ui.maps.projection import Projection, fitting_side
from acks_desktop.ui.maps.sprites import Sprites, clear_image
from acks_desktop.ui.maps.view import MapView
from acks_desktop.ui.theme import apply_theme
from tests.benchmarks.measuring import scratch

WALL = "--wall" in sys.argv
now = time.perf_counter if WALL else time.process_time
MAPS = {"small": (40, 30), "large": (500, 500)}
SIDES = (1.1, 2.5, 4.2, 6, 9, 13, 19, 28, 45, 80)  # pixels to a hex's side
FILLED_FROM = 28
missed = []


def judge(what, value, most, unit):
    print(f"{what}: {value:,.2f} {unit} (at most {most:,.2f}){'' if value <= most else '  MISSED'}")
    missed.extend([what] * bool(value > most))


def build(path, columns, rows):
    """Both maps are as crowded as the demo: for each 1,200 hexes, 16 sites, 6 labels, 10 paths and 7 domains."""
    dice = random.Random(1)
    drawing = Drawing()
    times = columns * rows // 1200

    def somewhere():
        return dice.randint(1, columns), dice.randint(1, rows)

    def fill(campaign):
        kinds = list(campaign.book.maps.terrains)
        patches = np.random.default_rng(1).integers(0, len(kinds), (columns // 3 + 2, rows // 3 + 2)).tolist()
        for col in range(1, columns + 1):
            for row in range(1, rows + 1):
                drawing.terrain[col, row] = kinds[patches[(col + row % 2) // 3][row // 3]]
        sites = list(campaign.book.maps.sites)
        drawing.sites = [Spot(somewhere(), dice.choice(sites), f"Place {each}") for each in range(16 * times)]
        drawing.labels = [Caption(somewhere(), f"The Wilds {each}") for each in range(6 * times)]
        for each in range(10 * times):
            points = [somewhere()]
            for _ in range(3):
                points.append((points[-1][0] + dice.randint(-4, 4), points[-1][1] + dice.randint(-4, 4)))
            cells = [cell for cell in drawing.grid.joined(points) if cell in drawing.terrain]
            kind = ("river", "road", "trail")[each % 3]
            name = f"Way {each}" * (each % 5 == 0)
            drawing.paths.append(Course(kind, name, drawing.grid.joined(cells)))
        with campaign.step("Build") as tx:
            map_id = add_drawing(tx, "Benchmark", drawing)
            claims = {}
            for each in range(7 * times):
                domain_id = found_domain(tx, name=f"Barony {each}", classification="wilderness", unplaced_hexes=1)
                claims |= {cell: domain_id for cell in drawing.grid.within(somewhere(), 1) if cell in drawing.terrain}
            query = "INSERT INTO claim (map_id, col, row, domain_id) VALUES (?, ?, ?, ?)"
            tx.execute_many(query, [(map_id, *cell, holder) for cell, holder in claims.items()])

    Campaign.create(path, 1, fill).close()


def atlas_of(path):
    with Campaign.open(path) as campaign, campaign.read() as view:
        return load_atlas(view, 1, Layers())


def timed(work):
    start = now()
    work()
    return 1000 * (now() - start)


def look(view, side):
    view.fit()
    view.zoom(math.log(side / view.side, ZOOM_STEP))
    view.sharpen()
    view.repaint()


def pan_and_zoom(view, side):
    """Milliseconds for a frame of a drag out and round, and for a step of the wheel to show and then to sharpen."""
    look(view, side)
    moves = [QPointF(*step) for step in ((12, 0), (0, 12), (-12, 0), (0, -12)) for _ in range(30)]
    frames = [timed(lambda move=move: (view.pan(move), view.repaint())) for move in moves]
    steps = []
    sharpenings = []
    for step in (1, -1) * 3:
        look(view, side * ZOOM_STEP**-step * (1 + len(steps) / 100))
        steps.append(timed(lambda step=step: (view.zoom(step), view.repaint())))
        sharpenings.append(timed(lambda: (view.sharpen(), view.repaint())))
    return statistics.mean(frames), np.percentile(frames, 95), statistics.median(steps), statistics.median(sharpenings)


def measure(path):
    """In a process of its own, so that each map starts with cold caches and its memory is its own."""
    collect_rarely()
    app = QApplication([])
    apply_theme("light")
    view = MapView()
    view.resize(1600, 1000)
    view.show()
    app.processEvents()
    before = megabytes()
    opening = timed(lambda: (view.show_atlas(atlas_of(path)), view.repaint()))
    rows = {}
    most = megabytes()
    for side in SIDES:
        look(view, side)
        if view.side < side * 1.01:  # a small map does not zoom out so far
            rows[side] = pan_and_zoom(view, side)
            most = max(most, megabytes())
    return opening, most - before, rows


def megabytes():
    """Resident now, where the system tells; or else at its peak."""
    if (status := Path("/proc/self/statm")).exists():
        return int(status.read_text().split()[1]) * resource.getpagesize() / 2**20
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def as_tiled(atlas, folder, columns, rows):
    """The same terrain at the same size, from the same sprites. Tiled has no borders, rivers or labels to draw."""
    hexmap = atlas.chart.hexmap
    projection = Projection.of(hexmap, min(exports.SIDE, fitting_side(hexmap, *[exports.LONGEST_EDGE] * 2)))
    sprites = Sprites(projection, atlas.rules)
    length = round(projection.x_scale)
    width, height = 2 * length, round(projection.centre((0, 1))[1])
    sheet = clear_image(width * 20, height)
    with QPainter(sheet) as painter:
        for code in range(20):
            painter.drawImage(
                code * width + length - sprites.reach, height // 2 - sprites.reach, sprites.ground(code + 1)
            )
    sheet.save(str(folder / "tiles.png"))
    data = base64.b64encode(zlib.compress(atlas.chart.terrain[:columns, :rows].T.astype("<u4").tobytes())).decode()
    size = f'width="{columns}" height="{rows}"'
    tile = f'tilewidth="{width}" tileheight="{height}"'
    path = folder / f"{columns}.tmx"
    path.write_text(
        f'<map version="1.8" orientation="hexagonal" {size} {tile} hexsidelength="{length}" staggeraxis="x"'
        f' staggerindex="odd"><tileset firstgid="1" name="t" {tile} tilecount="20" columns="20">'
        f'<image source="tiles.png" width="{width * 20}" height="{height}"/></tileset>'
        f'<layer name="l" {size}><data encoding="base64" compression="zlib">{data}</data></layer></map>'
    )
    return path


def rasterize(path):
    def spent():
        return time.perf_counter() if WALL else sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = spent()
    subprocess.run(["tmxrasterizer", path, path.with_suffix(".png")], check=True, capture_output=True)
    return 1000 * (spent() - start)


def compare_png(name, path):
    out = path.with_suffix(".png")
    ours = statistics.median(timed(lambda: exports.export_map(atlas_of(path), out)) for _ in range(3))
    print(f"\nPNG of the {name} map: {QImage(str(out)).size().toTuple()}, {out.stat().st_size / 2**20:.1f} MB")
    if not shutil.which("tmxrasterizer"):
        return print(f"{ours:,.0f} ms; tmxrasterizer is not installed")
    whole, one = (as_tiled(atlas_of(path), path.parent, *size) for size in (MAPS[name], (1, 1)))
    theirs, start_up = (statistics.median(rasterize(each) for _ in range(3)) for each in (whole, one))
    made = whole.with_suffix(".png")
    print(f"tmxrasterizer: {QImage(str(made)).size().toTuple()}, {made.stat().st_size / 2**20:.1f} MB")
    return judge("Ours, against its time without start-up", ours, theirs - start_up, "ms")


def main(folder):
    results = {}
    for name, size in MAPS.items():
        build(folder / f"{name}.acks", *size)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            results[name] = pool.submit(measure, folder / f"{name}.acks").result()
    (_, _, small), (opening, memory, large) = results.values()
    print("Milliseconds   1,200 hexes: pan   95th   zoom  sharp    250,000 hexes: pan   95th   zoom  sharp")
    for side in SIDES:
        cells = ("".join(f"{each:7.1f}" for each in rows.get(side, ())).rjust(33) for rows in (small, large))
        print(f"side {side:5} px", *cells, sep="   ")
    both = [*small.values(), *large.values()]
    for place, (what, most) in enumerate((("Pan", 8), ("Pan, 95th percentile", 16), ("Zoom step", 50))):
        judge(f"{what}, at the worst zoom", max(row[place] for row in both), most, "ms")
    print(f"Sharpening, at the worst zoom: {max(row[3] for row in both):.2f} ms")
    for place, what in ((0, "Pan"), (3, "Sharpening")):
        for where, least in (("at any zoom", 0), ("where the small map fills the window", FILLED_FROM)):
            worst = max(large[side][place] / small[side][place] for side in small if side >= least)
            judge(f"{what}, large over small, {where}", worst, 2, "times")
    judge("Opening the large map", opening, 1000, "ms")
    judge("Memory that it adds, after every zoom", memory, 150, "MB")
    exports.start_drawing()
    QImageReader.setAllocationLimit(0)
    for name in MAPS:
        compare_png(name, folder / f"{name}.acks")


if __name__ == "__main__":
    with scratch() as folder:
        main(folder)
    sys.exit(bool(missed))
