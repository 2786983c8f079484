"""The function and the class of bug behind a proof."""
