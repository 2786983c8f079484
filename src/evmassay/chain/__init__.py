"""Chains that we start ourselves: the in-process EVM and a local node."""
