"""Runs compiled expressions and statements, which makes records."""
