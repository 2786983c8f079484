"""The gates. Each can only refuse, and says why."""
