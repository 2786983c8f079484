"""A model proposes attacks, and only what the prover accepts is a finding."""
