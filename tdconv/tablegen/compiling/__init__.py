"""Turns syntax trees into typed expressions and statements that can run."""
