"""Patch mode: a diff, graded by tests in a fresh sandbox."""
