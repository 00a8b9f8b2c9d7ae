import itertools
import random
import re
from dataclasses import replace

import pytest

from bot.chat.views.board.describe import Shown, alt_text, text_board
from bot.language import languages, speaking
from bot.render.board.picture import compose
from bot.render.paint.themes import DEFAULT_THEME
from rules import Position, parse_deck
from rules.cards import Card
from rules.moves import DRAW, DRAWN, Place, read_moves
from rules.shuffle import shuffled_deck
from rules.variants import ANUBIS, GIZA, KING_TUT, PYRAMID, TRIANGLE, VARIANTS
from tests.support.decks import deck_with


def dealt(variant):
    return Position.deal(variant, shuffled_deck(b"words", variant.decks))


def said(describe, position):
    return describe(position).replace("**", "").replace(" of spades", "♠").replace(" of ", "-")


def played_out(position):
    chance = random.Random(1)
    while moves := position.legal_moves():
        yield position
        position = position.play(chance.choice(moves))


@pytest.mark.parametrize("describe", [text_board, alt_text])
def test_the_words_give_the_ranks_under_a_waste_and_those_face_down(describe):
    start = Position.deal(PYRAMID, parse_deck(deck_with(at28="2s 3s 4s 5s 6s 7s", at48="Ks Qh As Qs")))
    assert "Waste: 7♠ on 6, 5, 4, 3, 2." in said(describe, start.play_all([DRAW] * 6))
    assert re.search(
        r"Waste: \S+ on (\w+, ){7}\w+ and 11 more\.", said(describe, start.play_all([DRAW] * 20))
    )
    assert "In the stock: A once; Q twice." in said(describe, start.play_all([DRAW] * 20))


@pytest.mark.parametrize("describe", [text_board, alt_text])
def test_the_words_tell_nothing_of_the_stocks_order(describe):
    position = dealt(ANUBIS)
    assert describe(position) == describe(replace(position, stock=position.stock[::-1]))


def with_every_house_rule(variant):
    choices = variant.house_rule_choices
    for values in itertools.product(*choices.values()):
        yield variant.with_house_rules(**dict(zip(choices, values, strict=True)))


def changed(card, chance):
    """Another suit or another rank."""
    if chance.random() < 0.4:
        return Card(card.rank, "h" if card.suit == "s" else "s")
    return Card(card.rank % 12 + 1, card.suit)


def with_one_changed(cards, at, chance):
    return (*cards[:at], changed(cards[at], chance), *cards[at + 1 :])


def small_changes(position, shown, chance):
    """Yield boards that differ from this one in one thing, which may be in sight or hidden."""
    if present := [at for at, card in enumerate(position.pyramid) if card]:
        pyramid = with_one_changed(position.pyramid, chance.choice(present), chance)
        yield replace(position, pyramid=pyramid), shown
    if stock := position.stock:
        yield replace(position, stock=with_one_changed(stock, chance.randrange(len(stock)), chance)), shown
        yield replace(position, stock=stock[:1] + stock[:0:-1]), shown
    for number, pile in enumerate(position.wastes):
        for depth in chance.sample(range(len(pile))[-14:], min(len(pile), 3)):
            wastes = list(position.wastes)
            wastes[number] = with_one_changed(pile, depth, chance)
            yield replace(position, wastes=tuple(wastes)), shown
    if gone := list(shown.went_by):
        at = chance.randrange(len(gone))
        gone[at] = gone[at][0], changed(gone[at][1], chance)
        yield position, shown._replace(went_by=gone)
    yield replace(position, discard=(*position.discard, Card(1, "s"))), shown
    yield replace(position, earned_redeal=not position.earned_redeal), shown
    yield position, shown._replace(stopped=not shown.stopped)
    yield position, shown._replace(stars=2)
    yield position, shown._replace(links=not shown.links)
    if moves := position.legal_moves():
        yield position, shown._replace(highlights=[chance.choice(moves)])
        yield position, shown._replace(mistakes=[chance.choice(moves)])
        if position.pass_number < (position.variant.passes or 0) and not shown.stopped:
            yield replace(position, pass_number=position.pass_number + 1), shown


@pytest.mark.parametrize("key", VARIANTS)
def test_the_words_change_exactly_when_the_picture_does(key):
    def picture(position, shown):
        return compose(position, DEFAULT_THEME, **shown._asdict()).image.tobytes()

    def cards_told(position, shown):
        return re.sub(r"-# Card 1 of a row .*\n", "", text_board(position, shown))

    chance = random.Random(key)
    for variant in with_every_house_rule(VARIANTS[key]):
        game = [Position.deal(variant, shuffled_deck(chance.randbytes(4), variant.decks))]
        while moves := game[-1].legal_moves():
            game.append(game[-1].play(chance.choice(moves)))
        for at in (chance.randrange(len(game)), chance.choice([len(game) - 1, len(game) // 2])):
            position, since = game[at], max(at - chance.choice([0, 3, 20]), 0)
            went_by = [each for step in game[since : at + 1] for each in step.taken]
            shown = Shown(went_by, stopped=chance.random() < 0.2, tally=chance.random() < 0.8)
            drawn, words = picture(position, shown), (cards_told(position, shown), alt_text(position, shown))
            for other in small_changes(position, shown, chance):
                differs = picture(*other) != drawn
                # The text board has the cards alone. The message around it tells the rest.
                same_cards = replace(other[0], discard=position.discard) == position
                tells = differs and not same_cards
                assert (cards_told(*other) != words[0]) == tells, (words[0], text_board(*other))
                assert (alt_text(*other) != words[1]) == differs, (words[1], alt_text(*other))


def test_the_alt_text_tells_how_a_game_ended():
    cleared = replace(dealt(PYRAMID), pyramid=(None,) * 28)
    assert "Pyramid cleared. To win, 24 more cards had to go." in alt_text(cleared, Shown(stopped=True))
    won = alt_text(replace(cleared, stock=()), Shown(stars=3))
    assert "Victory!" in won
    assert "Stars: 3 of 3." in won


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("key", ["anubis", "double-pyramid"])
@pytest.mark.parametrize("rows_gone", [0, 4, 9])
def test_the_fullest_alt_text_is_whole(language, key, rows_gone):
    """Fuller than any game: the widest cards everywhere, and all that has gone went in one tap."""
    start, ten = dealt(VARIANTS[key].with_house_rules(rows=10, covered_pairs=True)), Card(10, "s")
    # The left edge stays, so that every row has to be told.
    gone = [at for row in start.variant.shape.rows[10 - rows_gone :] for at in row[1:]]
    position = replace(
        start,
        pyramid=tuple(None if at in gone else Card(10 if at % 3 else 3, "s") for at in range(55)),
        wastes=((ten,) * 12,) * start.variant.wastes,
    )
    went_by = [(Place("p", at), ten) for at in gone] + [(DRAWN, ten)] * 8
    marks = position.legal_moves()[-2:-1]
    with speaking(language):
        alt = alt_text(position, Shown(went_by, marks, marks))
    assert len(alt) < 1024


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(
    "variant", [*VARIANTS.values(), ANUBIS.with_house_rules(rows=10)], ids=[*VARIANTS, "largest"]
)
def test_a_text_board_has_no_blank_line_and_all_words_fit_discords_limits(variant, language):
    start = dealt(variant.with_house_rules(covered_pairs=True))
    with speaking(language):
        for position in played_out(start):
            shown = Shown(highlights=position.legal_moves()[:1])
            text, alt = text_board(position, shown), alt_text(position, shown)
            assert all(re.search(r"\w", line) for line in text.split("\n"))
            assert len(text) < 2000
            assert len(alt) < 1024


def test_each_shape_is_described_in_its_own_terms():
    giza = text_board(dealt(GIZA))
    assert "Column 8: " in giza
    assert "Row 8" not in giza
    assert "Stock" not in giza + alt_text(dealt(GIZA))
    assert "lies on cards 1 and 2 of the row before" in text_board(dealt(TRIANGLE))
    assert "Stock: 24 cards.\n" in text_board(dealt(KING_TUT))


def test_the_text_board_counts_gaps_and_names_the_free_cards_for_a_screen_reader():
    start = Position.deal(PYRAMID, parse_deck(deck_with(at21="6h 7s 2c Kc 4c 9d Kd")))
    text = text_board(start.play_all(read_moves("p21+p22 p24 p27")))
    assert "Row 7: (2 gaps) **2♣** (gap) **4♣** **9♦**\n" in text
    assert f"**Free:** {start.pyramid[15].label} 2♣ 4♣ 9♦\n" in text


def test_what_covers_what_is_said_until_the_first_move():
    start = dealt(PYRAMID)
    assert ["lies under" in text_board(each) for each in (start, start.play(DRAW))] == [True, False]


def test_a_long_text_board_keeps_only_its_free_cards_in_large_print():
    large = [line for line in text_board(dealt(ANUBIS)).splitlines() if not line.startswith("-# ")]
    assert [line.split()[0] for line in large] == ["**Free:**"]
    assert text_board(dealt(PYRAMID)).startswith("Row 1: ")


def test_the_words_count_the_redeals_left():
    start = dealt(ANUBIS)
    assert "1 redeal left." in text_board(start)
    assert "No redeal." in text_board(replace(start, pass_number=2))
    assert "The stock is empty: you can redeal." in text_board(
        replace(start, stock=(), wastes=(start.stock,) * 3)
    )
