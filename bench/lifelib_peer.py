"""Time lifelib on PATH for GENERATIONS in MEBIBYTES, and print the seconds and population."""

import os
import sys
import time

import lifelib


def main() -> None:
    path, generations, mebibytes = sys.argv[1:]
    # lifelib unpacks compressed files into the working folder.
    os.chdir(os.environ["BENCH_SCRATCH"])
    tree = lifelib.load_rules("b3s23").lifetree(memory=int(mebibytes), n_layers=1)
    pattern = tree.load(path)
    start = time.perf_counter()
    result = pattern.advance(int(generations))
    seconds = time.perf_counter() - start
    print(seconds, result.population)


if __name__ == "__main__":
    main()
