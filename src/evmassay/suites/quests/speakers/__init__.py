"""The gold and null agents, which answer as a model does."""
