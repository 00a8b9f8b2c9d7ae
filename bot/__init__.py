"""Pyramid and Anubis solitaire as a Discord bot."""
