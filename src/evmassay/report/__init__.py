"""Findings in each format, and the folder that they are written to."""
