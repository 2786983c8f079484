"""A deployment taken from the user's own Foundry test or deploy script."""
