"""Measurements of speed and memory. `python -m benchmarks` prints the main table; docs/performance.md has the rest."""
