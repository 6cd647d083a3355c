"""Runs every benchmark: `python -m tests.bench`."""

from tests.bench import backdrop, battles, frame, launch, mirrors, physics, simulate

for benchmark in (frame, backdrop, launch, battles, physics, simulate, mirrors):
    benchmark.main()
