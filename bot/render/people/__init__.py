"""A player's stats."""
