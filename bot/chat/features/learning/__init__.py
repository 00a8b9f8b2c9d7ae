"""`/rules` and the lessons."""
