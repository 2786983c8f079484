"""Honest use of a system: what users do, and how they leave."""
