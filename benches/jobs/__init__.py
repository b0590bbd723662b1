"""Benchmark jobs: each module has `rows()`."""
