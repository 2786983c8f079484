"""Deployment with no harness: from a compiled contract to a world that users can act in."""
