"""All that the bot sends unasked."""
