"""How a mode's games read. The feature of each mode subclasses `ModeView` and lists it in `MODE_VIEWS`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.chat.core.cards import rules_name
from bot.chat.core.ids import Do
from bot.chat.core.screen import PRIMARY, Button, Part, button
from bot.chat.core.words import dotted, lines, plain
from bot.chat.views.board.spoilers import before_looking
from bot.language import N_, _, ngettext, short_date
from bot.language.names import game_name
from bot.play.game.actions import Action, Status
from bot.play.game.game import Game
from bot.play.services import Services
from bot.storage.people.records import Preferences
from rules import Move
from rules.moves import Place
from rules.solver import Verdict
from rules.solver.grading import Difficulty

DIFFICULTIES = {Difficulty.EASY: N_("Easy"), Difficulty.MEDIUM: N_("Medium"), Difficulty.HARD: N_("Hard")}
_SHORT_TITLE = 8
_PROOFS = {
    Verdict.WINNABLE: N_("Proven winnable"),
    Verdict.UNWINNABLE: N_("Cannot be won: play for score"),
    Verdict.UNKNOWN: N_("Not proven winnable"),
}
_OUTCOMES = {Status.WON: N_("🏆 You won!"), Status.LOST: N_("You lost"), Status.GAVE_UP: N_("You gave up")}


Facts = TypeVar("Facts")


@dataclass(frozen=True)
class Viewer:
    """Who is looking at a game, and where."""

    preferences: Preferences
    name: str = ""
    server_id: int | None = None
    channel_id: int = 0
    message_id: int = 0
    in_company: bool = True
    """False in a DM with the bot."""

    def ending_of(self, game: Game) -> str:
        """Return a key for this game's ending in this message.

        New badges are announced under that key, so a double tap, which redraws the same message, still shows
        them.
        """
        return f"{game.id} {self.message_id}"


@dataclass(frozen=True)
class Board(Generic[Facts]):
    """All that the screen of a game is drawn from."""

    game: Game
    viewer: Viewer
    facts: Facts
    """What its mode's view has gathered."""
    note: str | None = None
    picked: Place | None = None
    """The first card of a pair that the player is finding."""
    before: Game | None = None
    """The game as it was before their tap."""


class ModeView(ABC, Generic[Facts]):
    """A mode's words and buttons. The defaults suit a practice game. Only `gather` may read the database."""

    @abstractmethod
    async def gather(self, services: Services, game: Game, viewer: Viewer) -> Facts:
        """Read whatever else the mode shows beside a game."""

    def title(self, game: Game) -> str:
        return _("Past daily {game}", game=game_name(game.key)) if game.day else rules_name(game.variant)

    def status(self, game: Game) -> str:
        """What stands above a game in play. Its height must not change from move to move."""
        title = self.title(game)
        # Beside a long name, a phone would wrap the count at some move, and the buttons would jump.
        return (dotted if len(title) <= _SHORT_TITLE else lines)(f"**{title}**", against_par(game))

    def guided_move(self, game: Game) -> Move | None:
        """The one move to take, in a mode that leads the player by the hand."""
        return None

    def controls(self, game: Game) -> Sequence[Button]:
        """Buttons beside Draw."""
        return ()

    def notes(self, board: Board[Facts]) -> str | None:
        """What stands under a game in play. It may change freely: lines that find no room are left out."""
        return deal_lines(board)

    def note_lines(self, game: Game) -> int:
        """How many small lines of a phone's screen the board keeps for `notes`, all through a game."""
        return 5 if game.mode.ranked else 2

    def cost_of_giving_up(self, game: Game) -> str | None:
        return None

    def stars(self, game: Game) -> int | None:
        """The stars that an ending shows; None in a mode that gives none."""
        return game.stars

    def headline(self, game: Game) -> str:
        """Say how a game ended. If its status is still `playing`, it ended because its time ran out."""
        return _("Pyramid cleared") if game.stars == 1 else _(_OUTCOMES[game.status])

    def verdict(self, game: Game) -> str:
        return f"**{self.headline(game)}** {'⭐' * (self.stars(game) or 0)}".strip()

    def details(self, game: Game) -> list[str | None]:
        # The shortest win is left to the review, whose search often finds a shorter one than is known here.
        warning = before_looking() if game.allows(Action.RETRY) and not game.assisted else None
        return [dotted(self.title(game), against_par(game)), warning]

    def ending(self, board: Board[Facts]) -> list[str | None]:
        """The lines of a game that is over. The first two stand above its picture, and the rest below."""
        return [self.verdict(board.game), what_is_left(board.game), *self.details(board.game)]

    def next_steps(self, board: Board[Facts]) -> Sequence[Part]:
        """The first buttons under a game that is over."""
        return [[button(_("New game"), Do.NEXT, board.game.id, style=PRIMARY), *retry_button(board.game)]]

    def ending_notes(self, board: Board[Facts]) -> str | None:
        return deal_lines(board)


MODE_VIEWS: dict[str, ModeView[Any]] = {}


def view_of(game: Game) -> ModeView[Any]:
    return MODE_VIEWS[game.mode.key]


def title(game: Game) -> str:
    return view_of(game).title(game)


def deal_lines(board: Board[Any]) -> str:
    game, deal = board.game, board.game.deal
    grade = dotted(
        deal.difficulty and _(DIFFICULTIES[deal.difficulty]),
        _(_PROOFS[deal.verdict]),
        _("Assisted") if game.assisted else None,
    )
    if not game.allows(Action.SEE_CODE):
        return f"-# {dotted(grade, short_date(game.day) if game.day else None)}"
    owner = None if game.private else plain(board.viewer.name)
    # The code starts a line, where a phone has room to keep it whole.
    return lines(f"-# {grade}", "-# " + dotted(_("Deal `{code}`", code=deal.code), owner))


def what_is_left(game: Game) -> str | None:
    """Say what kept a game from being won."""
    position = game.position
    if game.status == Status.WON:
        return None
    if position.score:
        return ngettext("{count} left in the pyramid", "{count} left in the pyramid", position.score)
    return ngettext(
        "Not a win: every card must go, and {count} is left.",
        "Not a win: every card must go, and {count} are left.",
        position.cards_left,
    )


def against_par(game: Game) -> str:
    moves, par = len(game.played), game.deal.par
    if par:
        return ngettext("{count} move (par {par})", "{count} moves (par {par})", moves, par=par)
    return ngettext("{count} move", "{count} moves", moves)


def retry_button(game: Game) -> list[Button]:
    return [button(_("Retry this deal"), Do.RETRY, game.id)] if game.allows(Action.RETRY) else []
