"""What the tables of several features share."""
