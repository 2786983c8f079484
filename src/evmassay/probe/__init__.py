"""Looking inside a local model."""
