"""Concrete types, attributes and ops that fit a definition, for the suite and for reviews."""
