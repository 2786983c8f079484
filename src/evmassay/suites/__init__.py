"""Benchmark suites. None imports another."""
