"""The board of a game, and its replay."""
