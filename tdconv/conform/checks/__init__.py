"""The checks. Each takes many cases at once, and gives an outcome for each."""
