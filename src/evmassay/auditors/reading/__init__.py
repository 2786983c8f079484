"""Auditors in which a model only reads the code, so that all they report is a claim."""
