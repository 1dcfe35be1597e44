"""Lint, diff and review of op definitions. The commands of those names are its interface."""
