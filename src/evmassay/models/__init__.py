"""Model access: providers, prices, budgets and caching. Importing this package does not load Inspect."""
