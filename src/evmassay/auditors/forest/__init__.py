"""A scout, isolated branches for each role, a judge for each tree, and one global judge."""
