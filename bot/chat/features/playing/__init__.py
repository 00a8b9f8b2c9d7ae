"""Moving in a game that exists."""
