"""Making attacks: random calls, twists of honest use, and walks."""
