"""Commands, buttons, screens and wording: the one package that knows Discord's interactions."""
