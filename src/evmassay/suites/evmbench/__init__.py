"""EVMbench's tasks: detect, patch and exploit."""
