"""Choosing a game, an hour or a language."""
