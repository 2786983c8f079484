"""Detect mode: a report, judged against each true vulnerability."""
