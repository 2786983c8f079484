"""The harms: differences between an attack run and its control. One file finds each kind."""
