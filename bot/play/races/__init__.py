"""Races: the same secret deal for all, against the clock."""
