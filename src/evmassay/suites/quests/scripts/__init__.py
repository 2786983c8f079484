"""Where the TypeScript of a model is run."""
