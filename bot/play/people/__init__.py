"""Players, servers and their standings."""
