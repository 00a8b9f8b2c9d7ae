"""Races: the lobby, the live picture, the podium and the ratings."""
