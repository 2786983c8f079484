"""Scenarios as plain data, and what plays, checks and tells them."""
