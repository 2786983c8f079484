"""The prover, which alone decides what counts as harm, and the ladder that confirms it elsewhere."""
