"""One game: its mode's policy, its moves and advice on it."""
