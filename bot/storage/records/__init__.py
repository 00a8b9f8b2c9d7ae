"""What the tables hold, as plain values."""
