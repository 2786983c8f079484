"""The semantic judge, and how far it can be trusted."""
