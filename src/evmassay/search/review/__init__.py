"""What a search has checked, and what it has never reached."""
