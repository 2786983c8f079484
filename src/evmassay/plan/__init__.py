"""Working out honest calls on a running system: arguments, ways in and ways out."""
