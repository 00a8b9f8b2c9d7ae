"""The days, their deals and results, and reminders."""
