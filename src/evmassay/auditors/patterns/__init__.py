"""A static baseline: detectors that read the syntax tree and run nothing."""
