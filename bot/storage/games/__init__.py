"""Games of every mode, and the deals kept ready for practice."""
