"""The comparison files, under the names and with the fields of the original harness."""
