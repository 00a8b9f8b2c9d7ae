"""A game as its player sees it: the board, its buttons and its ending."""
