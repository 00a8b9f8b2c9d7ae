"""Screens and wording that several features show."""
