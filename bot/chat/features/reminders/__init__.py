"""Remind me."""
