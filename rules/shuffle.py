"""The seeded shuffle. Deal codes and dailies rest on it, so its output never changes.

It is our own because `random.shuffle` may differ between Python versions.
"""

import hashlib

from rules.cards import Deck, ordered_deck


def shuffled_deck(seed: bytes, decks: int) -> Deck:
    """Return the deck for `seed`: Fisher-Yates on a SHAKE-256 stream of the whole seed."""
    cards = list(ordered_deck(decks))
    stream = hashlib.shake_256(seed).digest(8 * len(cards))
    for last in range(len(cards) - 1, 0, -1):
        # 64 bits for at most 104 choices: the bias of the remainder is below 1e-17.
        other = int.from_bytes(stream[8 * last : 8 * last + 8], "big") % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)
