"""The casual judges, written on the rules engine alone. Each looks only at cards that are face up."""

import random

from rules.position import Outcome


def at_random(position, move):
    """Any King or pair, and a draw only when there is none."""
    return bool(move.places)


def lowest_first(position, move):
    """The pair with the most pyramid cards, and of those the lowest in the pyramid."""
    rows = [position.variant.shape.spots[number].y for zone, number in move.places if zone == "p"]
    return len(move.places) == 1, bool(move.places), len(rows), sum(rows)


def uncovering_first(position, move):
    """The pair that uncovers the most, then the one with the most pyramid cards."""
    gone = {number for zone, number in move.places if zone == "p"}
    uncovered = sum(
        bool(gone.intersection(covers)) and all(at in gone or not position.pyramid[at] for at in covers)
        for covers in position.variant.shape.covers
    )
    return len(move.places) == 1, bool(move.places), uncovered, len(gone)


def thrifty(position, move):
    """Pyramid cards first. Before the last pass, never two other cards that the pyramid could use."""
    from_pyramid = sum(zone == "p" for zone, _ in move.places)
    if len(move.places) == 2 and not from_pyramid and position.can_redeal_later:
        ranks = {position.exposed[place].rank for place in move.places}
        if any(card and card.rank in ranks for card in position.pyramid):
            return (False, -1, 0)
    return len(move.places) == 1, bool(move.places), from_pyramid


THUMB_RULES = (lowest_first, uncovering_first, thrifty)


def play(position, liking, seed):
    """Return whether it won, the cards it left in the pyramid, and its moves. Ties go by chance."""
    chance, length = random.Random(seed), 0
    while legal := position.legal_moves():
        position = position.play(max(legal, key=lambda move: (liking(position, move), chance.random())))
        length += 1
    return position.outcome is Outcome.WON, position.score, length
