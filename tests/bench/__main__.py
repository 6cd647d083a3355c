"""Runs every benchmark: `python -m tests.bench`."""

from tests.bench import battles, frame, launch, physics

for benchmark in (frame, launch, battles, physics):
    benchmark.main()
