"""Real processes are killed, or run out of disk, in the middle of an upgrade."""

import json
import os
import sqlite3
from contextlib import closing

import pytest

from acks_desktop.store import migrations
from tests.formats.recording import FOLDER, unpack
from tests.store.children import child

pytestmark = pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals and limits")

# A fork opens each copy of the old file, and meets its fate once the backup has been made: to die as it prepares a
# statement, or to find that no file may pass a size. Its tiny cache makes it write the file as it goes.
INTERRUPTED = """
import json, os, resource, signal, sys
from pathlib import Path
from acks_desktop.core.errors import FileProblem
from acks_desktop.store import file, tables
from acks_desktop.store.migrations import upgrading

def doomed(db, upgrade=upgrading.upgrade):
    db.execute("PRAGMA cache_size = 4")
    if isinstance(fate, str):
        db.set_trace_callback(lambda sql: sql.strip().startswith(fate) and os.kill(os.getpid(), signal.SIGKILL))
    else:
        resource.setrlimit(resource.RLIMIT_FSIZE, (fate, fate))
    upgrade(db)

upgrading.upgrade = doomed
for path, fate in json.loads(sys.argv[1]).items():
    if os.fork() == 0:
        try:
            print(file.open_file(Path(path)).notice, flush=True)
        except FileProblem as problem:
            print(problem, flush=True)
        os._exit(0)
    if status := os.waitstatus_to_exitcode(os.wait()[1]):
        print(status, flush=True)
"""


def interrupt(folder, *fates):
    """Gives the old file's bytes, each copy of it, and how each attempt ended."""
    copies = [unpack(FOLDER / "0001-played.acks.xz", folder / f"{place}.acks") for place in range(len(fates))]
    before = copies[0].read_bytes()
    result = child(INTERRUPTED, json.dumps(dict(zip(map(str, copies), fates, strict=True))))
    assert result.stderr == ""
    return before, copies, result.stdout.splitlines()


def recovered(path):
    """Reading it makes SQLite finish the rollback."""
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return migrations.revision_of(db), list(db.iterdump())


def test_a_kill_during_an_upgrade_leaves_the_old_file(tmp_path):
    before, copies, ends = interrupt(tmp_path, "DROP trigger", "DROP TABLE picture", "CREATE TRIGGER", "COMMIT")
    assert ends == ["-9"] * 4
    assert [path.read_bytes() != before for path in copies] == [False, True, True, True]
    old = recovered(copies[0])
    assert old[0] == "0001"
    assert all(recovered(path) == old for path in copies[1:])


def test_a_disk_that_fills_during_an_upgrade_leaves_the_old_file(tmp_path):
    _, copies, ends = interrupt(tmp_path, 20_000, 400_000, 1_500_000)
    assert ["disk is full" in end for end in ends] == [True] * 3
    old = recovered(unpack(FOLDER / "0001-played.acks.xz", tmp_path / "old.acks"))
    assert all(recovered(path) == old for path in copies)
