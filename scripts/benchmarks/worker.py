"""Does one task in the present folder, and prints each row as a line of JSON."""

import os
import sys
from contextlib import nullcontext
from cProfile import Profile
from importlib import import_module
from pstats import Stats

import msgspec
from threadpoolctl import threadpool_limits

from benchmarks.parts import PARTS
from benchmarks.rows import Task

if __name__ == "__main__":
    task = msgspec.json.decode(sys.argv[1], type=Task)
    module, name = PARTS[task.part].function.split(":")
    measure = getattr(import_module(f"benchmarks.{module}"), name)
    with threadpool_limits(1), Profile() if task.profile else nullcontext() as profile:
        for row in measure(task):
            print(msgspec.json.encode(row).decode(), flush=True)
    if profile:
        stats = Stats(profile, stream=sys.stderr)
        stats.sort_stats("cumulative").print_stats(r"playground[/\\]", 45)
        stats.sort_stats("time").print_stats(15)
    os._exit(0)  # Work that was given up on may still be running on the window's thread pool.
