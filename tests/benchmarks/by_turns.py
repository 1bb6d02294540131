"""A checkout's benchmark of the given name, which waits for a line of input before each thing that it times."""

import runpy
import sys

from tests.benchmarks import measuring

timed = measuring.seconds


def in_its_turn(work):
    print(flush=True)
    sys.stdin.readline()
    return timed(work)


measuring.seconds = in_its_turn
runpy.run_module(f"tests.benchmarks.{sys.argv.pop()}", run_name="__main__")
