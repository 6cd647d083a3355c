"""Runs every benchmark: `python -m tests.bench`."""

from tests.bench import battles, frame, launch

for benchmark in (frame, launch, battles):
    benchmark.main()
