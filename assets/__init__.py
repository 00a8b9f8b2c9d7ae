"""Data the bot ships with, read through `importlib.resources`."""
