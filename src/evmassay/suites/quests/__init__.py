"""Tasks in words, answered with transactions."""
