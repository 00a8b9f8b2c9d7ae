"""Players, servers and who plays where."""
