"""The engine: an immutable position and the one checked way to move."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache, cached_property
from itertools import combinations
from types import MappingProxyType

from rules.cards import KING, Card, check_deck
from rules.moves import DRAW, DRAWN, REDEAL, Move, Place
from rules.variants import Variant

# Every position names its free places, and finding one takes less time and memory than making it.
_place = cache(Place)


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
    """Every place of the variant's shape, Giza's columns too; None where a card has left."""
    stock: tuple[Card, ...]
    """From the top. Where the stock top is playable, the first card is the drawn card."""
    wastes: tuple[tuple[Card, ...], ...]
    """Each pile from the bottom."""
    pass_number: int = 1
    discard: tuple[Card, ...] = field(default=(), compare=False)
    taken: tuple[tuple[Place, Card], ...] = field(default=(), compare=False)
    """What the last move (or the deal) removed and from where, Kings that left by themselves included."""
    earned_redeal: bool = False
    """Where passes are unlimited, whether a card has left during this one."""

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
        scored = self.variant.shape.scored
        return scored - self.pyramid[:scored].count(None)

    @property
    def cards_left(self) -> int:
        """The cards left anywhere but the discard pile."""
        return len(self.pyramid) - self.pyramid.count(None) + len(self.stock) + sum(map(len, self.wastes))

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

    @property
    def can_redeal_later(self) -> bool:
        """Whether a redeal may yet come: there is a pass to spare, and a card to go through again."""
        passes = self.variant.passes
        return (passes is None or self.pass_number < passes) and bool(self.stock or any(self.wastes))

    def card_at(self, place: Place) -> Card | None:
        """Return the card that shows at a place, covered or not."""
        if place.zone == "p" and place.number < len(self.pyramid):
            return self.pyramid[place.number]
        return self._exposed.get(place)

    def is_covered_pair(self, move: Move) -> bool:
        """Whether `move` is a legal pair of a card and its last cover."""
        return move in self._covered_pairs

    def legal_moves(self) -> tuple[Move, ...]:
        """Return Kings, then pairs, then covered pairs, then the draw or redeal."""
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
        return not (self.cards_left if self.variant.must_clear_all else any(self.pyramid))

    @cached_property
    def _exposed(self) -> dict[Place, Card]:
        cards = {}
        pyramid = self.pyramid
        for number, covers in enumerate(self.variant.shape.covers):
            # A card has at most two covers.
            if (card := pyramid[number]) and not (covers and (pyramid[covers[0]] or pyramid[covers[-1]])):
                cards[_place("p", number)] = card
        if self.stock and self.variant.stock_top_playable:
            cards[DRAWN] = self.stock[0]
        return cards | {_place("w", number): pile[-1] for number, pile in enumerate(self.wastes) if pile}

    @cached_property
    def _covered_pairs(self) -> tuple[Move, ...]:
        if not self.variant.covered_pairs:
            return ()
        pairs = []
        for number, covers in enumerate(self.variant.shape.covers):
            left = [Place("p", cover) for cover in covers if self.pyramid[cover]]
            card, cover = self.pyramid[number], self._exposed.get(left[0]) if len(left) == 1 else None
            if card and cover and card.rank + cover.rank == 13:
                pairs.append(Move.remove(Place("p", number), *left))
        return tuple(pairs)

    @cached_property
    def _legal(self) -> tuple[Move, ...]:
        if self._cleared:
            return ()
        cards = self._exposed
        moves = [Move.remove(place) for place, card in cards.items() if card.rank == KING]
        ranks = [(place, card.rank) for place, card in cards.items()]
        moves += [Move.remove(a, b) for (a, one), (b, other) in combinations(ranks, 2) if one + other == 13]
        moves += self._covered_pairs
        if self.stock:
            moves.append(DRAW)
        elif self.can_redeal_later and (self.earned_redeal or self.variant.passes is not None):
            moves.append(REDEAL)
        return tuple(moves)

    def _drawn(self) -> "Position":
        each = self.variant.draw_count
        wastes = tuple(pile + self.stock[at * each : (at + 1) * each] for at, pile in enumerate(self.wastes))
        return replace(self, stock=self.stock[len(wastes) * each :], wastes=wastes, taken=())

    def _redealt(self) -> "Position":
        stock = tuple(card for pile in reversed(self.wastes) for card in pile)
        wastes = ((),) * len(self.wastes)
        return replace(
            self, stock=stock, wastes=wastes, pass_number=self.pass_number + 1, taken=(), earned_redeal=False
        )

    def _without(self, places: Sequence[Place], already_taken: tuple[tuple[Place, Card], ...]) -> "Position":
        pyramid, wastes = list(self.pyramid), list(self.wastes)
        for zone, number in places:
            if zone == "p":
                pyramid[number] = None
            elif zone == "w":
                wastes[number] = wastes[number][:-1]
        cards = tuple(filter(None, map(self.card_at, places)))
        return replace(
            self,
            pyramid=tuple(pyramid),
            stock=self.stock[1:] if DRAWN in places else self.stock,
            wastes=tuple(wastes),
            discard=self.discard + cards,
            taken=already_taken + tuple(zip(places, cards, strict=True)),
            earned_redeal=self.variant.passes is None,
        )

    def _kings_gone(self) -> "Position":
        if not self.variant.kings_leave:
            return self
        kings = [place for place, card in self._exposed.items() if card.rank == KING]
        return self._without(kings, self.taken)._kings_gone() if kings else self
