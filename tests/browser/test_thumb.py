"""Draw stays under the thumb. Whole games are played first, and then every board is measured in one page."""

import random
from dataclasses import replace
from itertools import pairwise

from bot.chat.core.reply import Reply
from bot.chat.core.screen import Audience
from bot.chat.views.board import pictures
from bot.chat.views.board.modes import ModeView
from bot.language import _
from bot.play.game.hints import Hint
from rules.solver import Verdict
from tests.browser.process import needs_browser
from tests.support.players import BUTTON
from tests.support.pseudo import speak_pseudo

pytestmark = needs_browser

# An eighth of the button's height.
STILL = 4
# For each message, its height and the boxes of its buttons and menus, from its top left corner.
MEASURE = """() => [...document.querySelectorAll(".component-container")].map((message) => {
  const { x, y, height } = message.getBoundingClientRect();
  const boxes = [...message.querySelectorAll(".component-button, .select-trigger")].map((control) => {
    const box = control.getBoundingClientRect();
    return { left: box.left - x, right: box.right - x, top: box.top - y, bottom: box.bottom - y };
  });
  return { height, boxes };
})"""
# Undo follows Draw in its row, so it takes the last few pixels of a Redeal.
HARMLESS = ("draw", "redeal", "board", "undo")


class Film:
    """Every board that a player saw, game by game."""

    def __init__(self, monkeypatch):
        self.screens = []
        for name in ("send", "_edit"):
            monkeypatch.setattr(Reply, name, self._noting(getattr(Reply, name)))
        # The picture keeps one size, so one will do for all.
        first, render = [], pictures.render_board

        def render_once(*arguments, **options):
            first[:] = first or [render(*arguments, **options)]
            return first[0]

        monkeypatch.setattr(pictures, "render_board", render_once)

    def _noting(self, answer):
        async def noted(reply, screen):
            self.screens.append(screen)
            await answer(reply, screen)

        return noted

    async def play(self, world, board, chance):
        """Play to the end as people do: mostly a pair if there is one, with a hint now and then."""
        first, frames = len(self.screens) - 1, [ids_of(board)]
        while turns := [part for part in board.parts(BUTTON) if is_move(part)]:
            game = await board.game()
            if not game.mode.ranked and not game.hint and chance.random() < 0.15:
                lost = Hint(Verdict.UNWINNABLE, last_winnable=0)
                hint = chance.choice([Hint(Verdict.WINNABLE, game.moves_on_offer[0]), lost])
                await world.services.games.save(game.hinted(hint))
                await board.send_id(f"board:{game.id}")
            else:
                await board.press(chance.choice(turns[:-1] * 4 + turns[-1:])["custom_id"])
            frames.append(ids_of(board))
        assert (await board.game()).over
        return list(enumerate(frames, first))

    async def give_up(self, board):
        first, frames = len(self.screens) - 1, [ids_of(board)]
        for label in (_("Give up"), _("Yes, give up")):
            frames.append(ids_of(await board.tap(label)))
        return list(enumerate(frames, first))

    async def measured(self, world, phone):
        channel = world.server.guild.create_text_channel("film")
        await world.env.settle()
        with world.env._bot_scope():
            for screen in self.screens:
                screen = replace(screen, audience=Audience.CHANNEL)
                await world.env.bot.get_channel(channel.id).send(**screen.as_new())
        async with phone(channel) as page:
            return await page.evaluate(MEASURE)


def is_move(button):
    return button["custom_id"].startswith("turn:") and not button.get("disabled")


def ids_of(board):
    return [part["custom_id"] for part in board.parts(BUTTON, 3)]


def places(frame, measured, held):
    """Return where each control lies on the screen while the message's top or bottom is held still."""
    number, ids = frame
    lift = measured[number]["height"] if held == "bottom" else 0
    return {
        custom_id: box | {"top": box["top"] - lift, "bottom": box["bottom"] - lift}
        for custom_id, box in zip(ids, measured[number]["boxes"], strict=True)
    }


def find(boxes, *words):
    return next((box for custom_id, box in boxes.items() if set(custom_id.split(":")) & set(words)), None)


def landed_on(spot, boxes):
    return [
        custom_id
        for custom_id, box in boxes.items()
        if box["left"] < spot["right"] and spot["left"] < box["right"]
        if box["top"] < spot["bottom"] and spot["top"] < box["bottom"]
    ]


def check(films, measured, held):
    """Return how far Draw moved at each turn, having seen that nothing that does harm took its place."""
    moved = []
    for frames in films:
        for before, after in pairwise(places(frame, measured, held) for frame in frames):
            if was := find(before, "draw", "redeal"):
                assert not [each for each in landed_on(was, after) if not {*each.split(":")} & {*HARMLESS}]
                if now := find(after, "draw", "redeal"):
                    moved.append(abs(now["top"] - was["top"]) + abs(now["left"] - was["left"]))
            if give_up := find(before, "quit"):
                assert not [each for each in landed_on(give_up, after) if each.startswith("give-up")]
    return moved


def make_words_hard(monkeypatch):
    """Every label is half as long again, and the notes change their length at every move."""

    def longer(words):
        return words + "n" * (len(words.partition("{")[0]) // 2) if len(words) < 15 else words

    def changing_notes(view, board):
        return "\n".join(["-# Bob is one card ahead"] * (board.game.revision % 9))

    speak_pseudo(monkeypatch)
    monkeypatch.setattr("tests.support.pseudo.disguise", longer)
    monkeypatch.setattr(ModeView, "notes", changing_notes)


async def test_draw_keeps_its_place_and_nothing_else_takes_it(world, alice, phone, monkeypatch):
    monkeypatch.setattr("simcord.preview._snapshot.HISTORY_WINDOW_SIZE", 1000)
    film, chance, films = Film(monkeypatch), random.Random(1), {}
    for kind, practice, daily in (("picture", "anubis", "pyramid"), ("text", "pyramid", "anubis")):
        await world.services.players.change(alice.id, text_board=kind == "text")
        films[kind] = [
            await film.play(world, await alice.play(practice), chance),
            await film.play(world, await alice.slash("daily", game=daily), chance),
            await film.give_up(await alice.play()),
        ]
    for language, game in (("de", "relaxed"), ("ru", "apophis")):
        await world.services.players.change(alice.id, text_board=False, language=language)
        films[language] = [await film.play(world, await alice.play(game), chance)]
    make_words_hard(monkeypatch)
    await world.services.players.change(alice.id, text_board=False)
    films["hard words"] = [await film.play(world, await alice.play("apophis"), chance)]
    measured = await film.measured(world, phone)

    for kind, games in films.items():
        assert max(check(games, measured, "bottom")) < 1, kind
        moved = check(games, measured, "top")
        assert len(moved) > 20
        assert sum(distance <= STILL for distance in moved) >= 0.95 * len(moved), kind
