"""The model-free auditor: it spreads the attack search over workers and proves what they find."""
