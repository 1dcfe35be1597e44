"""The `acc` dialect."""
