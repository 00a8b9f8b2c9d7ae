"""Where the cards come from."""
