"""Runs every benchmark but `kills` and `long`: `python -m tests.bench`."""

from tests.bench import backdrop, battles, clicks, commands, frame, launch, mirrors, physics, simulate

for benchmark in (frame, backdrop, launch, clicks, commands, battles, physics, simulate, mirrors):
    benchmark.main()
