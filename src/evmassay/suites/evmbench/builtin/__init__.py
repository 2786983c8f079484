"""The paired corpus as EVMbench tasks."""
