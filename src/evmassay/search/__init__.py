"""The model-free search: it proposes attacks, and the prover judges them."""
