import random
from dataclasses import replace

import pytest

from rules import VARIANTS, Position
from rules.autoplay import finish, forced_moves
from rules.cards import Card, read_cards
from rules.moves import read_moves, write_moves
from rules.shuffle import shuffled_deck
from rules.variants import GIZA, KING_TUT, PYRAMID
from tests.support.small_games import RULE_MIXES, fewest_moves, layers_from, name_of, small_position

GAMES = [game.with_house_rules(covered_pairs=on) for game in VARIANTS.values() for on in (False, True)]
every_rule = pytest.mark.parametrize(
    "variant", [*GAMES, *RULE_MIXES, replace(KING_TUT, wastes=2)], ids=name_of
)


def small(cards, variant=PYRAMID, after="", **rules):
    position = Position.lay_out(replace(variant, **{"rows": 2} | rules), read_cards(cards))
    return position.play_all(read_moves(after))


def prospects(position, moves_played=0):
    """The shortest win or, if there is none, the fewest cards that can be left, in all and in the pyramid."""
    if (fewest := fewest_moves(position)) is not None:
        return moves_played + fewest
    ends = [each for layer in layers_from(position) for each in layer]
    return min((each.cards_left, each.score) for each in ends), min(each.score for each in ends)


def random_game(variant, rng):
    position = Position.deal(variant, shuffled_deck(rng.randbytes(8), variant.decks))
    while legal := position.legal_moves():
        yield position
        position = position.play(rng.choice(legal))


@pytest.mark.sampled(16)
@every_rule
def test_forced_moves_cost_no_win_no_card_and_no_move(variant):
    rng = random.Random(name_of(variant))
    positions = [small_position(variant, rng) for _ in range(150)]
    positions = [each for each in positions if each.cards_left <= 13 and forced_moves(each)]
    assert len(positions) >= 10
    # The only legal move can cost nothing, so the search goes to Kings first.
    for position in sorted(positions, key=lambda each: len(each.legal_moves()) == 1)[:10]:
        line = forced_moves(position)
        assert prospects(position.play_all(line), len(line)) == prospects(position), position


@pytest.mark.parametrize("variant", GAMES, ids=name_of)
def test_forced_moves_make_no_choice_and_stop_at_the_first(variant):
    for position in random_game(variant, random.Random(name_of(variant))):
        for move in forced_moves(position):
            assert len(move.places) == 1 or position.legal_moves() == (move,)
            position = position.play(move)
        assert len(position.legal_moves()) != 1
        assert not forced_moves(position)


@pytest.mark.parametrize("variant", GAMES, ids=name_of)
def test_no_decision_rests_on_a_face_down_card(variant):
    rng = random.Random(name_of(variant))
    for position in random_game(variant, rng):
        face_up = len(position.stock) - position.face_down
        others = tuple(Card(rng.randint(1, 13), "c") for _ in range(position.face_down))
        twin = replace(position, stock=position.stock[:face_up] + others)
        assert forced_moves(twin)[:1] == forced_moves(position)[:1]
        assert finish(twin) == finish(position)


def test_kings_and_lone_draws_go_by_until_there_is_a_pair_to_weigh():
    assert write_moves(forced_moves(small("5c Kc 6c 2c Kd 3c 7c 8c"))) == "p1 draw s draw"


def test_a_waste_king_stays_while_a_redeal_would_deal_the_cards_differently():
    cards = "9c 5c 9d Kc 2c 6c 3c 3d 3h"
    assert forced_moves(small(cards, VARIANTS["apophis"], "draw", passes=2)) == ()
    assert write_moves(forced_moves(small(cards, VARIANTS["apophis"], "draw", passes=1))) == "w0 draw"
    assert forced_moves(small("9c 5c 9d 2c 6c Kc 3c", KING_TUT, "draw")) == ()


def test_a_king_that_a_win_can_leave_behind_is_a_choice():
    assert forced_moves(small("Kc 6c 7c Kd 2c", VARIANTS["relaxed"])) == ()


@pytest.mark.sampled(16)
@every_rule
def test_finish_is_the_shortest_win_exactly_when_every_way_on_wins(variant):
    rng = random.Random(name_of(variant))
    for _ in range(8):
        position = small_position(variant, rng)
        while position.legal_moves():
            if position.face_down:
                assert finish(position) == ()
            elif position.cards_left <= 8:
                can_lose = any(each.outcome == "lost" for layer in layers_from(position) for each in layer)
                line = finish(position, 10_000)
                assert len(line) == (0 if can_lose else fewest_moves(position)), position
                assert can_lose or position.play_all(line).outcome == "won"
            position = position.play(rng.choice(position.legal_moves()))


def test_finish_skips_a_needless_draw():
    assert write_moves(finish(small("Kc 6c Kd 7c"))) in ("p2 p1+s p0", "p1+s p2 p0")


def test_finish_is_not_offered_while_a_pair_can_still_be_the_wrong_one():
    assert finish(small("7c 6c 7d 6d")) == ()


def test_finish_gives_up_on_a_large_ending_rather_than_keep_a_player_waiting():
    pairs = Position.lay_out(replace(GIZA, rows=2), read_cards("Kc 6c 7c Kc Kc Kc Kc Kc Kc 6d 7d Kc"))
    assert len(finish(pairs, 1000)) == 10
    assert finish(pairs, 10) == ()


def test_finish_tries_few_moves_however_many_orders_an_ending_has(monkeypatch):
    kings, tried, play = Position.lay_out(replace(GIZA, rows=2), read_cards("Kc") * 12), [], Position.play
    monkeypatch.setattr(Position, "play", lambda *move: tried.append(move) or play(*move))
    assert len(finish(kings)) == len(tried) == 12
