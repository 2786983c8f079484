"""From a signal of harm to a proof: screen it, shrink it, amplify it, and ask the prover."""
