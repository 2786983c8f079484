"""Benchmarks: running agents on suites, and the statistics and reports of their scores."""
