"""What the games are called."""

from bot.language.catalogues import N_, _

_GAMES = {
    "pyramid": N_("Pyramid"),
    "anubis": N_("Anubis"),
    "par-pyramid": N_("Par Pyramid"),
    "relaxed": N_("Relaxed Pyramid"),
    "apophis": N_("Apophis"),
    "double-pyramid": N_("Double Pyramid"),
    "giza": N_("Giza"),
    "king-tut": N_("King Tut"),
    "triangle": N_("Triangle"),
}


def game_name(key: str, otherwise: str = "") -> str:
    """Name a game by its key. A rule set that is not one of ours is called `otherwise`."""
    if key.startswith("lesson"):
        return _("First game")
    return _(_GAMES[key]) if key in _GAMES else otherwise or key
