"""How a pair looks at a glance: its features, and a small network that weighs them against drawing.

Every feature is something a player could count. None depends on the order of the stock.
"""

from rules.cards import KING
from rules.solver.kernels.jit import Words, count_bits, lowest_bit, piece
from rules.solver.kernels.playfield import (
    APART,
    BLOCKERS,
    BLOCKS,
    COVERED,
    COVERED_PAIRS,
    COVERS,
    DRAWN,
    END,
    FREE,
    HEIGHT,
    IN_STOCK,
    IN_WASTE,
    LAYOUT,
    NEXT,
    PILE,
    PLACES,
    PRESENT,
    RANK,
    REDEALS,
    WASTE,
    in_wastes,
)

# A feature takes one of `VALUES` values, and each value has a row of weights, one for each unit.
VALUES, UNITS = 64, 16
# Of the pair as a whole: where its two cards lie, and how many cards the stock, layout and wastes hold.
KIND, STOCK_LEFT, LAYOUT_LEFT, WASTE_SIZE = range(4)
# Each card of a pair adds these, from a set of rows for its zone: the layout, the drawn card or a waste.
#   DEPTH     how many cards lie under it
#   UNCOVERS  what its leaving lays bare, and whether that can be paired at once
#   COMPANY   how many of its partners lie under it or, for a card outside the layout, in the wastes
#   SUPPLY    how many partners the stock still holds, and how many free cards of its rank want them too
#   SPARE     whether enough partners remain for the layout's other cards of its rank
#   QUEUE     how deeply buried the nearest of those cards is
#   PROSPECT  how many partners the stock holds for what it lays bare
DEPTH, UNCOVERS, COMPANY, SUPPLY, SPARE, QUEUE, PROSPECT = range(7)
OF_PAIR, OF_CARD = 4, 7
FEATURES = OF_PAIR + 2 * OF_CARD
ROWS = (OF_PAIR + 3 * OF_CARD) * VALUES
POINT = 256
"""The weight that makes a move e times as likely, under one unit of noise."""
MOST_WEIGHT = 2**15 // FEATURES - 1

_LANES = 0x0001_0001_0001_0001
_EVEN_LANES = 0x0000_FFFF_0000_FFFF


@piece
def describe(game: Words, move: int, rows: Words) -> None:
    """Write the pair's `FEATURES` rows."""
    first, second = move & 63, move >> 6 & 63
    redeals = min(game[REDEALS], 2)
    kind = (first >= DRAWN) + (first > DRAWN) + (second >= DRAWN) + (second > DRAWN) + (first == DRAWN) * 2
    rows[KIND] = KIND * VALUES + (redeals * 2 + game[COVERED_PAIRS]) * 8 + kind
    rows[STOCK_LEFT] = STOCK_LEFT * VALUES + redeals * 20 + _coarse(game[END] - game[NEXT])
    rows[LAYOUT_LEFT] = LAYOUT_LEFT * VALUES + redeals * 20 + _coarse(count_bits(game[PRESENT]))
    rows[WASTE_SIZE] = WASTE_SIZE * VALUES + redeals * 20 + _coarse(in_wastes(game))
    taken = 1 << first | 1 << second
    at, rest = OF_PAIR, taken
    while rest:
        _describe_card(game, lowest_bit(rest), taken, rows, at)
        rest &= rest - 1
        at += OF_CARD


@piece
def _coarse(count: int) -> int:
    return min(count, 4 + count // 4)


@piece
def _of_rank(counts: int, rank: int) -> int:
    return counts >> 4 * rank & 15


@piece
def _describe_card(game: Words, place: int, taken: int, rows: Words, at: int) -> None:
    rank = game[RANK + place] & 15
    fits = 13 - rank & 15
    present, free = game[PRESENT] & ~taken, game[FREE] & ~taken
    twins, partners = game[PLACES + rank] & present, game[PLACES + fits] & present
    last_pass = game[REDEALS] == 0
    wastes = game[IN_WASTE] + game[IN_WASTE + 1] + game[IN_WASTE + 2]
    supply = _of_rank(game[IN_STOCK] + wastes, fits) - (taken & ~LAYOUT & ~(1 << place) != 0)
    to_come = _of_rank(game[IN_STOCK], fits) - (taken & ~(1 << place) == 1 << DRAWN)

    # Twins are the layout's other cards of this rank. One is needy if it can pair with nothing there.
    needy, nearest, rest = 0, 63, twins
    while rest:
        twin = lowest_bit(rest)
        rest &= rest - 1
        needy += partners & ~game[APART + twin] == 0
        nearest = min(nearest, count_bits(game[BLOCKERS + twin] & present))

    if place < DRAWN:
        zone, blocked = 0, game[BLOCKS + place]
        depth = count_bits(blocked)
        company = min(count_bits(blocked & partners), 3) * 4 + min(count_bits(blocked & twins), 3)
        opened = loosened = paired = repeats = prospect = 0
        rest = game[COVERED + place] & present
        while rest:
            under = lowest_bit(rest)
            rest &= rest - 1
            shown = game[RANK + under] & 15
            if game[COVERS + under] & present:
                loosened += game[COVERS + under] & present & ~free == 0
            else:
                opened += 1
                paired += shown == KING or game[PLACES + (13 - shown & 15)] & free != 0
                repeats += game[PLACES + shown] & free != 0
                prospect += min(_of_rank(game[IN_STOCK], 13 - shown), 3)
        uncovers = opened * 9 + loosened * 3 + paired
        prospect += repeats * 8
    else:
        waste = max(place - WASTE, 0)
        zone, height = 1 + (place > DRAWN), game[HEIGHT + waste]
        depth = min(height, 15) + 16 * last_pass
        own = _of_rank(game[IN_WASTE + waste], fits)
        company = min(own, 3) * 4 + min(_of_rank(wastes, fits) - own, 3)
        # What shows on the waste afterwards. That is its present top if the drawn card goes alone.
        shown = game[PILE + 64 * waste + (height - (taken >> WASTE + waste & 1) & 63)] & 15
        wanted = game[PLACES + (13 - shown & 15)] if 0 < shown < KING else 0
        uncovers = (
            (shown > 0) + (shown == KING) + 3 * (wanted & free != 0) + 6 * (wanted & free & LAYOUT != 0)
        )
        uncovers += 12 * (shown == rank) + 24 * (shown > 0 and game[PLACES + shown] & free != 0)
        prospect = min(_of_rank(game[IN_STOCK], 13 - shown), 3) * 4 + min(count_bits(wanted & present), 3)

    base = (OF_PAIR + zone * OF_CARD) * VALUES
    rivals = min(count_bits(game[PLACES + rank] & free), 2)
    queue = 7 if nearest == 63 else min(nearest, 2 + nearest // 3, 6)
    spare = min(max(supply - needy + 1, 0), 3) * 4 + min(count_bits(twins), 3)
    rows[at + DEPTH] = base + DEPTH * VALUES + depth
    rows[at + UNCOVERS] = base + UNCOVERS * VALUES + uncovers
    rows[at + COMPANY] = base + COMPANY * VALUES + company + 16 * last_pass
    rows[at + SUPPLY] = base + SUPPLY * VALUES + (min(to_come, 4) * 3 + rivals) + 16 * last_pass
    rows[at + SPARE] = base + SPARE * VALUES + spare + 16 * min(count_bits(partners), 3)
    rows[at + QUEUE] = base + QUEUE * VALUES + queue + 8 * min(to_come, 3) + 32 * last_pass
    rows[at + PROSPECT] = base + PROSPECT * VALUES + prospect + 32 * last_pass


@piece
def appeal(weights: Words, rows: Words) -> int:
    """Return the first eight units' sum less the last eight's, where no unit goes below zero.

    A word of `weights` holds four units of 16 bits, so one addition serves four. `MOST_WEIGHT` keeps a
    unit's sum inside its lane, which starts half full so that its top bit tells the sign.
    """
    a = b = c = d = _LANES << 15
    for feature in range(FEATURES):
        at = (rows[feature] & 0xFFFF) * 4
        a += weights[at]
        b += weights[at + 1]
        c += weights[at + 2]
        d += weights[at + 3]
    return _positive_sum(a, b) - _positive_sum(c, d)


@piece
def _positive_sum(a: int, b: int) -> int:
    lanes = (a & (a >> 15 & _LANES) * 0x7FFF) + (b & (b >> 15 & _LANES) * 0x7FFF)
    halves = (lanes & _EVEN_LANES) + (lanes >> 16 & _EVEN_LANES)
    return (halves & 0xFFFF_FFFF) + (halves >> 32)
