"""One game in one array of words, changed in place, for playouts. Suits are left out.

The search copies and compares its states, so it packs them small. A playout only goes forward, so this
keeps whatever makes the next move quick. The names in capitals below are indexes into that array:
`game[FREE]` is the set of free places, one bit for each, and `game[RANK + place]` is the rank at a place.
"""

from rules.cards import KING
from rules.solver.kernels.jit import Words, lowest_bit, piece

# Places: the layout's own numbers, then the drawn card, then the tops of the wastes.
DRAWN, WASTE = 56, 57
LAYOUT = (1 << DRAWN) - 1
# A move is `first | second << 6`, with a King's place given twice, or this for a draw or a redeal.
DRAW_OR_REDEAL = 63 | 63 << 6
UNLIMITED = 1000
"""The number of redeals that stands for any number, each earned by a removal."""
MOST_TALON, MOST_WASTES = 63, 3

# The rules.
SIZE, SCORED, WASTES, DRAW_COUNT, TOP_PLAYABLE, CLEAR_ALL, KINGS_LEAVE, COVERED_PAIRS = range(8)
# How every playout starts. `START_HEIGHT` has a word for each waste.
START_REDEALS, START_EARNED, START_HEIGHT = 8, 9, 10
# The game. `PRESENT` and `FREE` are sets of places; the stock runs from `NEXT` to `END`.
REDEALS, EARNED, PRESENT, FREE, NEXT, END, HEIGHT = range(13, 20)
# How many cards of each rank lie in the stock and in each waste, four bits to a rank.
IN_STOCK, IN_WASTE = 22, 23
# For each rank, the set of places that show it.
PLACES = 32
# For each place: its rank or 0; what lies on it; what it lies on; all that must wait for it; all that it
# must wait for; and all that it can never pair with.
RANK, COVERS, COVERED, BLOCKS, BLOCKERS, APART = range(64, 448, 64)
# The stock ends in a 0, and each of the three wastes begins with one.
STOCK, PILE, MOVES, WORDS = 448, 512, 704, 832


@piece
def _show(game: Words, place: int, rank: int) -> None:
    game[PLACES + (game[RANK + place] & 15)] &= ~(1 << place)
    game[PLACES + (rank & 15)] |= 1 << place
    game[RANK + place] = rank
    game[FREE] = game[FREE] & ~(1 << place) | (rank > 0) << place


@piece
def _show_tops(game: Words) -> None:
    if game[TOP_PLAYABLE]:
        _show(game, DRAWN, game[STOCK + (game[NEXT] & 63)])
    for waste in range(game[WASTES]):
        _show(game, WASTE + waste, game[PILE + 64 * waste + (game[HEIGHT + waste] & 63)])


@piece
def lay_out(game: Words, cards: Words) -> None:
    """Start from `cards`: the ranks of the layout, of each waste from its bottom, and of the stock."""
    for word in range(PRESENT, RANK):
        game[word] = 0
    game[REDEALS], game[EARNED] = game[START_REDEALS], game[START_EARNED]
    at = game[SIZE]
    for back in range(at):
        place = (at - 1 - back) & 63
        rank = game[RANK + place] = cards[place]
        if rank:
            game[PLACES + (rank & 15)] |= 1 << place
            game[PRESENT] |= 1 << place
            game[FREE] |= (game[COVERS + place] & game[PRESENT] == 0) << place
    for waste in range(game[WASTES]):
        game[HEIGHT + waste] = game[START_HEIGHT + waste]
        for depth in range(game[HEIGHT + waste]):
            game[PILE + 64 * waste + depth + 1] = cards[at]
            game[IN_WASTE + waste] += 1 << 4 * cards[at]
            at += 1
    game[END] = len(cards) - at
    for depth in range(game[END]):
        game[STOCK + depth] = cards[at + depth]
        game[IN_STOCK] += 1 << 4 * cards[at + depth]
    game[STOCK + game[END]] = 0


@piece
def in_wastes(game: Words) -> int:
    return int(game[HEIGHT] + game[HEIGHT + 1] + game[HEIGHT + 2])


@piece
def is_won(game: Words) -> bool:
    return bool(game[PRESENT] == 0 and not (game[CLEAR_ALL] and game[END] - game[NEXT] + in_wastes(game)))


@piece
def free_kings(game: Words) -> int:
    """Return the set of free Kings, having first turned up whatever the last move uncovered."""
    _show_tops(game)
    return int(game[PLACES + KING] & game[FREE])


@piece
def king_move(kings: int) -> int:
    """Return the move that takes the first of some Kings."""
    place = lowest_bit(kings)
    return place | place << 6


@piece
def list_moves(game: Words) -> int:
    """Write every legal move but a King's at `MOVES`, and return their number. Call `free_kings` first."""
    count, rest = 0, game[FREE]
    while rest:
        place = lowest_bit(rest)
        rest &= rest - 1
        fitting = game[PLACES + (13 - game[RANK + place] & 15)]
        partners = fitting & rest
        under = fitting & game[COVERED + place] if game[COVERED_PAIRS] else 0
        while under:
            other = lowest_bit(under)
            under &= under - 1
            partners |= (game[COVERS + other] & game[PRESENT] == 1 << place) << other
        while partners:
            other = lowest_bit(partners)
            partners &= partners - 1
            game[MOVES + count] = min(place, other) | max(place, other) << 6
            count += 1
    may_redeal = game[EARNED] if game[REDEALS] == UNLIMITED else game[REDEALS]
    if game[NEXT] < game[END] or (may_redeal and in_wastes(game)):
        game[MOVES + count] = DRAW_OR_REDEAL
        count += 1
    return count


@piece
def play(game: Words, move: int) -> None:
    if move != DRAW_OR_REDEAL:
        places = 1 << (move & 63) | 1 << (move >> 6)
        while places:
            _take(game, lowest_bit(places))
            places &= places - 1
        game[EARNED] = 1
    elif game[NEXT] < game[END]:
        _draw(game)
    else:
        _redeal(game)


@piece
def _take(game: Words, place: int) -> None:
    rank = game[RANK + place]
    if place == DRAWN:
        game[NEXT] += 1
        game[IN_STOCK] -= 1 << 4 * rank
    elif place > DRAWN:
        game[HEIGHT - WASTE + place] -= 1
        game[IN_WASTE - WASTE + place] -= 1 << 4 * rank
    else:
        _show(game, place, 0)
        game[PRESENT] &= ~(1 << place)
        under = game[COVERED + place] & game[PRESENT]
        while under:
            other = lowest_bit(under)
            under &= under - 1
            game[FREE] |= (game[COVERS + other] & game[PRESENT] == 0) << other


@piece
def _draw(game: Words) -> None:
    for waste in range(game[WASTES]):
        left = game[DRAW_COUNT]
        while left and game[NEXT] < game[END]:
            rank = game[STOCK + (game[NEXT] & 63)]
            left -= 1
            game[NEXT] += 1
            game[HEIGHT + waste] += 1
            game[PILE + 64 * waste + (game[HEIGHT + waste] & 63)] = rank
            game[IN_STOCK] -= 1 << 4 * rank
            game[IN_WASTE + waste] += 1 << 4 * rank


@piece
def _redeal(game: Words) -> None:
    end = 0
    for waste in range(game[WASTES] - 1, -1, -1):
        for depth in range(game[HEIGHT + waste]):
            game[STOCK + end] = game[PILE + 64 * waste + depth + 1]
            end += 1
        game[IN_STOCK] += game[IN_WASTE + waste]
        game[HEIGHT + waste] = game[IN_WASTE + waste] = 0
    game[STOCK + end] = game[NEXT] = game[EARNED] = 0
    game[END] = end
    game[REDEALS] -= game[REDEALS] != UNLIMITED
