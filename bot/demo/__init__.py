"""`pyramid-bot demo`: the real bot in a browser, against a simulated Discord."""
