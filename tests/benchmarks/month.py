"""A month of a principality and of an empire, beside bare sqlite3 and LibreOffice Calc.

Run: python -m tests.benchmarks.month
"""

import resource
import sqlite3
import sys
from contextlib import closing
from functools import partial
from statistics import median

from acks_desktop.campaign.base.clock import advance_months
from acks_desktop.campaign.base.door import Campaign
from tests.benchmarks.calc import recalculation
from tests.benchmarks.measuring import scratch, seconds
from tests.realms import lived_in, realm
from tests.support import do

MONTHS = 6


def bare_month(db):
    """Read each domain, update it, and insert a row of ten amounts: no rules, dice, constraints, indexes or undo."""
    db.execute("BEGIN")
    rows = db.execute("SELECT * FROM domain").fetchall()
    db.executemany(
        "UPDATE domain SET families = ?, morale = ?, treasury = ? WHERE id = ?",
        [(row[4] + 1, row[9], row[10] + 1, row[0]) for row in rows],
    )
    db.executemany(f"INSERT INTO statement VALUES (NULL{', ?' * 11})", [(row[0], *row[4:], *row[4:7]) for row in rows])
    db.execute("COMMIT")


def bare_file(path, drafts):
    db = sqlite3.connect(path, isolation_level=None)
    db.execute("PRAGMA synchronous = FULL")
    db.execute(
        "CREATE TABLE domain (id INTEGER PRIMARY KEY, name, liege, kind, families, land, tax, "
        "garrison, stronghold, morale, treasury)"
    )
    db.execute(f"CREATE TABLE statement (id INTEGER PRIMARY KEY, domain, {', '.join(f'line{n}' for n in range(10))})")
    db.execute("BEGIN")
    db.executemany(
        "INSERT INTO domain VALUES (NULL, :name, :liege, 'civilized', :families, 600, 200, 200, :stronghold, 0, 0)",
        drafts,
    )
    db.execute("COMMIT")
    return db


def measure(folder, tiers):
    drafts = realm(tiers, 6)
    with (
        Campaign.create(folder / f"{tiers}.acks", 1) as campaign,
        closing(bare_file(folder / f"{tiers}.db", drafts)) as db,
    ):
        do(campaign, lived_in, drafts)
        pairs = [
            (seconds(partial(bare_month, db)), seconds(partial(do, campaign, advance_months, 1))) for _ in range(MONTHS)
        ]
        undo = seconds(campaign.undo)
    bare = median(pair[0] for pair in pairs)
    months = [pair[1] for pair in pairs]
    plain = median(months[0::3] + months[1::3])
    seasonal = median(months[2::3])
    print(f"{len(drafts):,} domains: bare sqlite3 {bare:.3f} s; undo {undo:.2f} s")
    print(
        f"  a month {plain:.3f} s ({plain / bare:.1f} times); a season's last {seasonal:.3f} s "
        f"({seasonal / bare:.1f} times)"
    )
    return drafts, plain, seasonal


if __name__ == "__main__":
    with scratch() as folder:
        measure(folder, 5)
        empire, plain, seasonal = measure(folder, 7)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"Peak memory so far: {peak:.0f} MB")
        if calc := recalculation(folder, empire):
            print(f"LibreOffice Calc recalculates it in {calc:.2f} s, without saving")
            print(f"  a month takes {plain / calc:.2f} times that, and a season's last {seasonal / calc:.2f} times")
        else:
            print("LibreOffice Calc is not installed")
