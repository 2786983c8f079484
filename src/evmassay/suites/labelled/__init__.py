"""Contracts with typed labels."""
