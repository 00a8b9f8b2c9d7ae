import argparse
import io
import json
import subprocess
import sys

import pytest

from bot.ops import solve
from rules import VARIANTS, Move, Position
from rules.cards import read_cards, write_cards
from rules.codes import DealCode
from rules.variants import PYRAMID

WINNABLE = (
    "Ah 7c Qh 2c 8h Qd As 8c 7s Th Td 4h 9h 8s 5d Tc 4s 3s 6d Ac 6s 7h Kd Jd Js 5s 9d Ts 4d 2d 2h 4c 9s 3h "
    "Qs Kc 9c 8d 7d 3c 5h 6h 5c 2s Jc Ad Jh 3d Kh Ks 6c Qc"
)
CARDS = WINNABLE.split()
# Every Queen covers the Ace at the apex, which so has no partner.
UNWINNABLE = " ".join(rank + suit for rank in "AQ23456789TJK" for suit in "cdhs")


def as_pyramid(cards, before_stock="\n"):
    rows = [" " * (7 - row) * 2 + "  ".join(cards[row * (row + 1) // 2 :][: row + 1]) for row in range(7)]
    return "\n".join(rows) + before_stock + " ".join(cards[28:])


def in_rows(cards, width):
    return "\n".join(" ".join(cards[at : at + width]) for at in range(0, len(cards), width))


LAYOUTS = {
    "line": " ".join,
    "commas": ", ".join,
    "pyramid": as_pyramid,
    "pyramid, gap, stock": lambda cards: as_pyramid(cards, "\n\n"),
    "double spaced": lambda cards: as_pyramid(cards).replace("\n", "\n\n"),
    "numbered": lambda cards: "1. " + " ".join(cards),
    "labelled": lambda cards: "Pyramid: " + as_pyramid(cards, "\nStock: "),
    "labels in mid-line": lambda cards: "Pyramid: " + " ".join([*cards[:28], "Stock:", *cards[28:]]),
    "rows of 13": lambda cards: in_rows(cards, 13),
    "symbols": lambda cards: " ".join(cards).replace("T", "10").replace("h", "♥\ufe0f").lower(),
}


def run(*argv):
    parser = argparse.ArgumentParser()
    solve.add_arguments(parser)
    return solve.run(parser.parse_args(argv))


@pytest.fixture
def solve_text(tmp_path, capsys, solver_clock):
    def solve_text(text, *options):
        path = tmp_path / "decks.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        status = run(*options, str(path))
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()] if "--json" in options else out, err

    return solve_text


def test_moves_are_printed_in_cards(solve_text):
    status, out, err = solve_text(f"{WINNABLE}\n{UNWINNABLE}\n", "--shortest")
    lines = out.splitlines()
    assert (status, err) == (0, "")
    assert lines[0] == "Line 1: winnable in 32 moves, the fewest possible"
    assert lines[1] == "    1. Kd       (p22)"
    assert lines[33:] == ["Line 2: unwinnable"]


def test_json_moves_replay_and_name_their_cards(solve_text):
    _, [answer], _ = solve_text(WINNABLE, "--json", "--game", "apophis", "--rows", "6", "--passes", "2")
    position = Position.deal(
        VARIANTS["apophis"].with_house_rules(rows=6, passes=2), read_cards(answer["deck"])
    )
    for notation, cards in zip(answer["moves"], answer["cards"], strict=True):
        position = position.play(Move.parse(notation))
        assert cards == (" + ".join(str(card) for _, card in position.taken) or notation)
    assert (answer["verdict"], position.outcome) == ("winnable", "won")


@pytest.mark.parametrize("game", ["giza", "king-tut", "triangle"])
def test_codes_are_solved_under_their_own_rules(solve_text, game):
    variant = VARIANTS[game].with_house_rules(covered_pairs=True)
    codes = [DealCode.of_seed(variant, seed) for seed in range(8)]
    status, answers, _ = solve_text("\n".join(f"{at}. {code}" for at, code in enumerate(codes)), "--json")
    assert (status, [answer["deck"] for answer in answers]) == (0, [write_cards(code.deck) for code in codes])
    won = next(answer for answer in answers if answer["moves"])
    assert (won["game"], won["house_rules"]) == (game, {"covered_pairs": True})
    start = Position.deal(variant, read_cards(won["deck"]))
    assert start.play_all(map(Move.parse, won["moves"])).outcome == "won"


def test_options_change_only_the_rules_of_a_code_that_they_name(solve_text):
    _, [answer], _ = solve_text("PYR-MG6J9ZJW-R6P1", "--json", "--game", "relaxed", "--covered-pairs")
    assert (answer["game"], answer["house_rules"]) == ("relaxed", {"rows": 6, "covered_pairs": True})
    assert solve_text("ANU-MG6J9ZJW", "--json", "--rows", "10")[1][0]["house_rules"] == {"rows": 10}


def test_codes_and_decks_mix_and_a_wrong_code_is_named(solve_text):
    code = DealCode.of_deck(PYRAMID, read_cards(WINNABLE))
    text = f"Try {code}!\n{as_pyramid(CARDS)}\nPYR-MG6J9ZJ\nANU-2026-03-14"
    status, answers, _ = solve_text(text, "--json")
    assert (status, [answer.get("deck") for answer in answers]) == (1, [WINNABLE, WINNABLE, None, None])
    assert "missing or extra character" in answers[2]["error"]
    assert "a daily" in answers[3]["error"]


def test_covered_pairs_win_a_deal_that_is_lost_without(solve_text):
    codes = "\n".join(str(DealCode.of_seed(PYRAMID, seed)) for seed in range(40))
    plain, covered = (
        {answer["line"] for answer in solve_text(codes, "--json", *option)[1] if answer["moves"]}
        for option in ((), ("--covered-pairs",))
    )
    assert plain < covered


@pytest.mark.parametrize("form", ["notation", "cards", "as printed"])
def test_solving_goes_on_after_the_moves_played(solve_text, form):
    _, [whole], _ = solve_text(WINNABLE, "--json", "--shortest")
    played = {
        "notation": " ".join(whole["moves"][:20]),
        "cards": ", ".join(whole["cards"][:20]).replace("T", "10").replace("h", "♥"),
        "as printed": "\n".join(solve_text(WINNABLE, "--shortest")[1].splitlines()[1:21]),
    }[form]
    status, [rest], _ = solve_text(WINNABLE, "--json", "--shortest", "--after", played)
    line = map(Move.parse, whole["moves"][:20] + rest["moves"])
    assert (status, len(rest["moves"])) == (0, 12)
    assert Position.deal(PYRAMID, read_cards(WINNABLE)).play_all(line).outcome == "won"


def test_moves_that_already_won_or_lost_say_so(solve_text):
    win = " ".join(solve_text(WINNABLE, "--json")[1][0]["moves"])
    assert solve_text(WINNABLE, "--after", win)[1] == "Line 1: already won\n"
    assert "The game is over by then." in solve_text(WINNABLE, "--after", f"{win} draw")[2]
    assert solve_text(WINNABLE, "--after", "draw " * 24)[1] == "Line 1: unwinnable\n"


def test_an_illegal_move_is_named(solve_text):
    status, out, err = solve_text(WINNABLE, "--after", "Kd p0+p1")
    assert (status, out) == (1, "")
    assert err == 'Line 1: Move 2 of --after, "p0+p1", is not legal. It could be 9d + 4d (p26+s), draw.\n'


def test_a_card_that_is_free_twice_needs_its_place(solve_text):
    cards = [card for card in CARDS * 2 if card != "Kd"]
    cards[40:40] = ["Kd", "Kd"]
    err = solve_text(" ".join(cards), "--game", "double-pyramid", "--after", "Kd")[2]
    assert "give its places. It could be Kd (p40), Kd (p41)." in err


def test_a_time_out_says_so(solve_text):
    assert solve_text(WINNABLE, "--seconds", "1e-9")[1].startswith("Line 1: unknown")


@pytest.mark.sampled(10)
@pytest.mark.parametrize("between", ["\n", "\n\n", "\n# next\n"])
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_decks_are_read_as_people_save_them(solve_text, layout, between):
    text = "\ufeff" + (layout(CARDS) + between + layout(UNWINNABLE.split())).replace("\n", "\r\n")
    status, answers, _ = solve_text(text, "--json")
    assert (status, [answer["deck"] for answer in answers]) == (0, [WINNABLE, UNWINNABLE])


@pytest.mark.sampled(20)
@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (CARDS[1:], "Missing: A♥"),  # The next deck begins with the very card that is missing.
        ([*CARDS[:40], "2c", *CARDS[41:]], "Extra: 2♣"),
        ([*CARDS[:9], "1x", *CARDS[10:]], 'Cannot read "1x"'),
    ],
)
def test_a_wrong_deck_is_named_and_shifts_no_other(solve_text, layout, between, wrong, cause):
    status, answers, err = solve_text(between.join(map(layout, (CARDS, wrong, CARDS))), "--json")
    line = (layout(CARDS) + between).count("\n") + 1
    assert (status, [answer.get("deck") for answer in answers]) == (1, [WINNABLE, None, WINNABLE])
    assert answers[1]["line"] == line
    assert cause in answers[1]["error"]
    assert err.startswith((f"Line {line}:", f"Lines {line}-"))


def test_a_card_a_line_is_divided_only_if_it_adds_up(solve_text):
    assert [answer["line"] for answer in solve_text("\n".join(CARDS * 2), "--json")[1]] == [1, 53]
    status, out, err = solve_text("\n".join(CARDS[1:] + CARDS))
    assert (status, out) == (1, "")
    assert "Put a blank line between decks." in err


def test_a_title_is_named_but_spoils_no_deck(solve_text):
    status, answers, err = solve_text(f"My deals\n{as_pyramid(CARDS)}", "--json")
    assert (status, answers[1]["deck"]) == (1, WINNABLE)
    assert err.startswith('Line 1: Cannot read "my"')


def test_two_decks_under_one_deck_rules_point_to_the_option(solve_text):
    assert "--game anubis" in solve_text(f"{WINNABLE} {WINNABLE}")[2]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" \n", (), "no cards"),
        (WINNABLE.encode("utf-16"), (), "not UTF-8"),
        (WINNABLE, ("--rows", "9"), "5 to 8"),
        (WINNABLE, ("--game", "giza", "--passes", "2"), "Giza has no choice of passes"),
        (WINNABLE, ("--after", "draw jump"), 'Cannot read move 2 of --after, "jump"'),
    ],
    ids=["empty", "utf-16", "rows", "passes", "moves"],
)
def test_unusable_input_is_refused_with_its_cause(solve_text, text, options, cause):
    status, out, err = solve_text(text, *options)
    assert (status, out) == (2, "")
    assert cause in err


def test_a_missing_file_is_named(tmp_path, capsys):
    assert run(str(tmp_path / "nothing.txt")) == 2
    assert "nothing.txt: No such file" in capsys.readouterr().err


@pytest.mark.parametrize("seconds", ["0", "nan", "inf", "soon"])
def test_the_time_limit_must_be_one(seconds, capsys):
    with pytest.raises(SystemExit):
        run("--seconds", seconds, "-")
    assert "above zero" in capsys.readouterr().err


def test_standard_input_is_read_no_further_than_the_limit(monkeypatch, capsys):
    stream = io.BytesIO(b" " * 3 * solve.MAX_INPUT_BYTES)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    assert run("-") == 2
    assert stream.tell() == solve.MAX_INPUT_BYTES + 1
    assert "1,000,000 bytes" in capsys.readouterr().err


def test_a_reader_that_leaves_early_gets_no_traceback():
    command = [sys.executable, "-c", "from bot.cli import main; main(['solve', '-'])"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.close()
        assert child.communicate(WINNABLE.encode())[1] == b""
