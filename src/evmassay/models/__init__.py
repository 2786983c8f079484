"""Access to models, with their prices and budgets."""
