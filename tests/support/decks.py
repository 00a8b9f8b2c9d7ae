"""Decks arranged for a test."""

from rules.cards import ordered_deck, read_cards, write_cards


def deck_with(decks=1, **cards_at):
    """Return a typed deck with runs of cards at given places, as `at21="6h 7s"`, and the rest in order."""
    placed = {
        int(name[2:]) + offset: card
        for name, run in cards_at.items()
        for offset, card in enumerate(read_cards(run))
    }
    rest = list(ordered_deck(decks))
    for card in placed.values():
        rest.remove(card)
    return write_cards(placed.get(number) or rest.pop(0) for number in range(52 * decks))


# 6♥ 7♠ K♣ 8♦ 4♥ 4♦ 9♠ are free, the 7♦ lies under the first two, and the 2♠ is the drawn card.
OPENING = deck_with(at15="7d", at21="6h 7s Kc 8d 4h 4d 9s 2s")
# Two pairs wait and every King is buried, so there is always a choice and a tap is just one move.
UNFORCED = deck_with(at0="Kc Kd Kh Ks", at21="6h 7s 4c 9d")
# Anubis with two 6♥ free, and a 7♠.
TWINS = deck_with(2, at36="6h 7s 6h 2c 2d 2h 3c 3d 3h")
