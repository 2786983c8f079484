"""Findings as text, Markdown and JSON, and the folder that they are written to."""
