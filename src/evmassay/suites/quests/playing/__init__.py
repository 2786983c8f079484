"""One attempt at a problem: prompts, replies, and the transactions that the harness signs."""
