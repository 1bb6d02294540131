"""Real child processes, forked from one that has the app loaded, since loading takes longer than what they do."""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path
from subprocess import CompletedProcess

from acks_desktop.campaign.base.topics import phases, reactions_to
from acks_desktop.store.tables import every_table

every_table()
phases()
reactions_to(object)


def _run(script, arguments, environment, folder):
    os.environ.update(environment)
    for stream, name in ((sys.stdout, "out"), (sys.stderr, "err")):
        os.dup2(os.open(folder / name, os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream.fileno())
    sys.dont_write_bytecode = True
    sys.argv = ["-c", *arguments]
    exec(script, {"__name__": "__main__"})


def child(script, *arguments):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        process = context.Process(target=_run, args=(script, list(map(str, arguments)), dict(os.environ), folder))
        process.start()
        process.join()
        return CompletedProcess(arguments, process.exitcode, (folder / "out").read_text(), (folder / "err").read_text())
