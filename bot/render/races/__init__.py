"""A race's live picture and its podium."""
