"""Races and ratings."""
