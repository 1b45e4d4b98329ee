"""Measurements of speed. Run `python -m benchmarks`."""
