import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import IllegalMoveError, Move, Position, parse_deck
from rules.cards import DeckError, ordered_deck, read_cards
from rules.moves import DRAW, REDEAL, NotationError, Place
from rules.shuffle import shuffled_deck
from rules.variants import ANUBIS, GIZA, VARIANTS, Variant

DATA = Path(__file__).parent / "data"
GAMES = [
    json.loads(line)
    for name in ("games", "more-games")
    for line in (DATA / f"{name}.jsonl").read_text().splitlines()
]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game["variant"])
seeded = settings(derandomize=True, deadline=None, max_examples=90, database=None)


def dealt(game):
    variant = VARIANTS[game["variant"]].with_house_rules(covered_pairs=game.get("covered_pairs"))
    return Position.deal(variant, parse_deck(game["deck"]))


def small(cards, **rules):
    return Position.lay_out(Variant("small", "Small", **rules), read_cards(cards))


def legal(position):
    return sorted(map(str, position.legal_moves()))


def perft(position, depth):
    if depth == 1:
        return len(position.legal_moves())
    return sum(perft(position.play(move), depth - 1) for move in position.legal_moves())


@st.composite
def random_games(draw):
    variant = draw(st.sampled_from(list(VARIANTS.values())))
    rules = {rule: draw(st.sampled_from(values)) for rule, values in variant.house_rule_choices.items()}
    variant = variant.with_house_rules(**rules)
    chance = draw(st.randoms(use_true_random=True))
    positions = [Position.deal(variant, shuffled_deck(draw(st.binary()), variant.decks))]
    while moves := positions[-1].legal_moves():
        positions.append(positions[-1].play(chance.choice(moves)))
    return positions


@every_game
def test_reference_games_agree_move_by_move(game):
    position = dealt(game)
    for move, expected in zip(game["moves"].split(), game["legal"], strict=True):
        assert legal(position) == expected.split()
        position = position.play(Move.parse(move))
    assert position.outcome == game["outcome"]
    assert (position.score, position.cards_left) == (game["score"], game["cards_left"])


@pytest.mark.parametrize(
    "game", [game for game in GAMES if "perft6" in game], ids=lambda game: game["variant"]
)
def test_perft(game):
    assert perft(dealt(game), 6) == game["perft6"]


@seeded
@given(random_games())
def test_no_card_appears_or_vanishes(positions):
    for position in positions:
        piles = [filter(None, position.pyramid), position.stock, position.discard, *position.wastes]
        assert Counter(card for pile in piles for card in pile) == Counter(
            ordered_deck(position.variant.decks)
        )


@seeded
@given(random_games())
def test_notation_round_trips_in_either_order(positions):
    for move in {move for position in positions for move in position.legal_moves()}:
        assert Move.parse(str(move)) == move == Move.parse("+".join(reversed(str(move).upper().split("+"))))


@seeded
@given(random_games())
def test_lost_exactly_when_no_move_is_left(positions):
    for position in positions:
        variant, cards = position.variant, position.pyramid
        ranks = {card.rank for card in position.exposed.values()}
        can_remove = any(rank == 13 or 13 - rank in ranks for rank in ranks)
        on_top = [[at for at in covers if cards[at]] for covers in variant.shape.covers]
        can_remove |= variant.covered_pairs and any(
            len(covers) == 1 and not on_top[covers[0]] and card.rank + cards[covers[0]].rank == 13
            for card, covers in zip(cards, on_top, strict=True)
        )
        pass_began = next(each for each in positions if each.pass_number == position.pass_number)
        may_redeal = (
            position.pass_number < variant.passes
            if variant.passes
            else position.discard != pass_began.discard
        )
        can_redeal = any(position.wastes) and may_redeal
        cleared = not (position.cards_left if position.variant.must_clear_all else position.score)
        assert (position.outcome == "lost") == (not (cleared or can_remove or can_redeal or position.stock))
        assert (position.outcome == "won") == cleared


@pytest.mark.parametrize("first", ["p1+s", "p2+s"])
def test_a_half_covered_king_stays(first):
    position = small("Kc 4h 4d 9s 2c", rows=2).play(Move.parse(first))
    with pytest.raises(IllegalMoveError, match="p0"):
        position.play(Move.parse("p0"))


def test_only_the_chosen_partner_goes():
    position = small("Kc 4h 4d 9s", rows=2).play(Move.parse("p2+s"))
    assert position.pyramid == (*read_cards("Kc 4h"), None)


def test_the_last_waste_card_can_win():
    assert small("6c 7h", rows=1).play(DRAW).play(Move.parse("p0+w0")).outcome == "won"


def test_cards_stranded_in_the_waste_lose_unless_only_the_pyramid_counts():
    assert small("Kc 7h", rows=1).play(DRAW).play(Move.parse("p0")).outcome == "lost"
    assert small("Kc 7h", rows=1, must_clear_all=False).play(Move.parse("p0")).outcome == "won"


def test_a_redeal_takes_the_last_pile_first():
    position = small("Qc Ah 2h 3h 4h 5h 6h 7h 8h", rows=1, wastes=3, passes=2, stock_top_playable=False)
    assert position.play_all([DRAW, DRAW, DRAW, REDEAL]).stock == read_cards("3h 6h 2h 5h 8h Ah 4h 7h")


def test_kings_that_leave_by_themselves_are_among_the_taken():
    position = small("Kc 6h 7d 2c", rows=2, kings_leave=True).play(Move.parse("p1+p2"))
    assert [f"{place} {card}" for place, card in position.taken] == ["p1 6h", "p2 7d", "p0 Kc"]
    assert position.play(DRAW).taken == ()


@pytest.mark.parametrize("text", ["", "p", "p1+p1", "p1+p2+p3", "s1", "draw+s", "w", "p١", "p1+"])
def test_nonsense_is_not_notation(text):
    with pytest.raises(NotationError):
        Move.parse(text)


def test_a_deck_must_fit_the_variant():
    with pytest.raises(DeckError, match="52 cards, not 104"):
        Position.deal(ANUBIS, ordered_deck(1))


def test_a_covered_pair_needs_the_last_cover_to_be_free():
    position = small("6c 7h Kd 2c", rows=2, covered_pairs=True)
    pair = Move.parse("p0+p1")
    assert not position.is_covered_pair(pair)
    position = position.play(Move.parse("p2"))
    assert position.is_covered_pair(pair)
    assert [f"{place} {card}" for place, card in position.play(pair).taken] == ["p0 6c", "p1 7h"]


def test_any_place_can_be_asked_for_its_card():
    position = small("6c 7h Kd 2c 3c", rows=2).play_all([Move.parse("p2"), DRAW])
    shown = [position.card_at(Place.parse(place)) for place in ("p0", "s", "w0", "p2", "p3", "w1")]
    assert shown == [*read_cards("6c 3c 2c"), None, None, None]


def test_a_redeal_may_yet_come_until_the_last_pass():
    position = small("6c 2c", rows=1, passes=2)
    assert position.can_redeal_later
    assert not position.play_all([DRAW, REDEAL]).can_redeal_later
    assert small("6c 2c", rows=1, passes=None).can_redeal_later
    assert not Position.deal(GIZA, ordered_deck(1)).can_redeal_later
