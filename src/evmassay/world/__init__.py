"""Scenarios, and the worlds that they play in: deployment, assets and honest use."""
