"""Tasks in EVMbench's layout: configs, splits, hints and audited source."""
