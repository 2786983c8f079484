"""The paired corpus, which several suites make their cases from."""
