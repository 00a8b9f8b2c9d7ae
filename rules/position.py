"""The engine: an immutable position and the one checked way to move."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import combinations
from types import MappingProxyType

from rules.cards import KING, Card, check_deck
from rules.moves import DRAW, DRAWN, REDEAL, Move, Place, covers_of
from rules.variants import Variant


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class IllegalMoveError(ValueError):
    """The rules forbid this move here."""

    def __init__(self, move: Move) -> None:
        super().__init__(move)
        self.move = move

    def __str__(self) -> str:
        return f"{self.move} is not a legal move here"


@dataclass(frozen=True)
class Position:
    """Where every card lies. Positions that play on alike are equal, whatever was discarded first."""

    variant: Variant
    pyramid: tuple[Card | None, ...]
    """From the apex, row by row; None where a card has left."""
    stock: tuple[Card, ...]
    """From the top. Where the stock top is playable, the first card is the drawn card."""
    wastes: tuple[tuple[Card, ...], ...]
    """Each pile from the bottom."""
    pass_number: int = 1
    discard: tuple[Card, ...] = field(default=(), compare=False)
    taken: tuple[tuple[Place, Card], ...] = field(default=(), compare=False)
    """What the last move (or the deal) removed and from where, Kings that left by themselves included."""

    @classmethod
    def deal(cls, variant: Variant, deck: Sequence[Card]) -> "Position":
        """Return the opening position, or raise `DeckError` if the deck is not this variant's."""
        check_deck(deck, variant.decks)
        return cls.lay_out(variant, deck)

    @classmethod
    def lay_out(cls, variant: Variant, cards: Sequence[Card]) -> "Position":
        """Deal cards that need not be a whole deck."""
        size = variant.pyramid_size
        return cls(variant, tuple(cards[:size]), tuple(cards[size:]), ((),) * variant.wastes)._kings_gone()

    @property
    def score(self) -> int:
        """The cards left in the pyramid; zero is perfect."""
        return len(self.pyramid) - self.pyramid.count(None)

    @property
    def cards_left(self) -> int:
        """The cards left anywhere but the discard pile."""
        return self.score + len(self.stock) + sum(map(len, self.wastes))

    @property
    def face_down(self) -> int:
        """How many stock cards lie face down, which leaves out the drawn card."""
        return len(self.stock) - (DRAWN in self.exposed)

    @property
    def outcome(self) -> Outcome:
        if self._cleared:
            return Outcome.WON
        return Outcome.PLAYING if self._legal else Outcome.LOST

    @property
    def exposed(self) -> MappingProxyType[Place, Card]:
        """The cards free to leave, in notation order."""
        return MappingProxyType(self._exposed)

    def legal_moves(self) -> tuple[Move, ...]:
        """Return Kings, then pairs, then the draw or redeal."""
        return self._legal

    def play(self, move: Move) -> "Position":
        """Return the position after `move`, or raise `IllegalMoveError`."""
        if move not in self._legal:
            raise IllegalMoveError(move)
        if move == DRAW:
            after = self._drawn()
        elif move == REDEAL:
            after = self._redealt()
        else:
            after = self._without(move.places, already_taken=())
        return after._kings_gone()

    def play_all(self, moves: Iterable[Move]) -> "Position":
        """Return the position after all of `moves`, or raise `IllegalMoveError`."""
        position = self
        for move in moves:
            position = position.play(move)
        return position

    @property
    def _cleared(self) -> bool:
        return (self.cards_left if self.variant.must_clear_all else self.score) == 0

    @cached_property
    def _exposed(self) -> dict[Place, Card]:
        cards = {}
        for number, card in enumerate(self.pyramid):
            if card:
                left, right = covers_of(number)
                if not any(self.pyramid[left : right + 1]):
                    cards[Place("p", number)] = card
        if self.stock and self.variant.stock_top_playable:
            cards[DRAWN] = self.stock[0]
        return cards | {Place("w", number): pile[-1] for number, pile in enumerate(self.wastes) if pile}

    @cached_property
    def _legal(self) -> tuple[Move, ...]:
        if self._cleared:
            return ()
        cards = self._exposed
        moves = [Move.remove(place) for place, card in cards.items() if card.rank == KING]
        moves += [Move.remove(a, b) for a, b in combinations(cards, 2) if cards[a].rank + cards[b].rank == 13]
        if self.stock:
            moves.append(DRAW)
        elif any(self.wastes) and self.pass_number < self.variant.passes:
            moves.append(REDEAL)
        return tuple(moves)

    def _drawn(self) -> "Position":
        wastes = tuple(pile + self.stock[number : number + 1] for number, pile in enumerate(self.wastes))
        return replace(self, stock=self.stock[len(wastes) :], wastes=wastes, taken=())

    def _redealt(self) -> "Position":
        stock = tuple(card for pile in reversed(self.wastes) for card in pile)
        wastes = ((),) * len(self.wastes)
        return replace(self, stock=stock, wastes=wastes, pass_number=self.pass_number + 1, taken=())

    def _without(self, places: Sequence[Place], already_taken: tuple[tuple[Place, Card], ...]) -> "Position":
        pyramid, wastes = list(self.pyramid), list(self.wastes)
        for zone, number in places:
            if zone == "p":
                pyramid[number] = None
            elif zone == "w":
                wastes[number] = wastes[number][:-1]
        cards = tuple(self._exposed[place] for place in places)
        return replace(
            self,
            pyramid=tuple(pyramid),
            stock=self.stock[1:] if DRAWN in places else self.stock,
            wastes=tuple(wastes),
            discard=self.discard + cards,
            taken=already_taken + tuple(zip(places, cards, strict=True)),
        )

    def _kings_gone(self) -> "Position":
        if not self.variant.kings_leave:
            return self
        kings = [place for place, card in self._exposed.items() if card.rank == KING]
        return self._without(kings, self.taken)._kings_gone() if kings else self
