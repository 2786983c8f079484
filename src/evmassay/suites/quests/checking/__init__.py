"""The vocabulary in which a problem says what must be true afterwards."""
