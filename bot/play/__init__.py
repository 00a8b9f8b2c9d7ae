"""What the product does: practice, dailies, standings, reviews. No Discord and no SQL."""
