"""Hint, Review and Watch."""
