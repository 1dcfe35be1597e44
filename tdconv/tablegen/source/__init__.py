"""Turns files into syntax trees."""
