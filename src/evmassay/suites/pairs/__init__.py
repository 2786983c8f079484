"""Contracts with one bug, each beside its fix, and safe decoys. A machine has checked every label."""
