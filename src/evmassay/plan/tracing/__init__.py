"""Following single calls instruction by instruction, to work out the arguments that they ask for."""
