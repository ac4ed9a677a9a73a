"""What every part shares: checks, the ε filter, tails, words and the result type."""
