"""The daily deal, its share and its post."""
