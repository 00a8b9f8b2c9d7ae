"""The practice mode."""
