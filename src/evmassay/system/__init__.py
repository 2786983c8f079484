"""Systems: contracts that are deployed together, their assets, and who holds which role."""
