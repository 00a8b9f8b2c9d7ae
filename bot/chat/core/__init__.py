"""The plumbing of every interaction: limits, ids, the reply and its screen."""
