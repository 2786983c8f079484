"""Skill benchmarks in the forefy format."""
