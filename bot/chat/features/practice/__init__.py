"""Starting unranked games."""
