"""Fronteira with one more view, the yardstick for a move. Only benchmarks.moves serves it."""
