"""Where the suite's cases come from: a search under a seed, and cases that somebody wrote."""
