"""How a racer's own board reads."""

from collections.abc import Sequence
from typing import NamedTuple

from discord.utils import format_dt

from bot.chat.core.ids import Do
from bot.chat.core.screen import PRIMARY, Part, button
from bot.chat.core.words import dotted, lines
from bot.chat.features.races.words import RaceDo, name_of, stopwatch
from bot.chat.views.board.modes import MODE_VIEWS, Board, ModeView, Viewer, deal_lines, what_is_left
from bot.language import _, ngettext
from bot.language.names import game_name
from bot.play.game.actions import Status
from bot.play.game.game import Game
from bot.play.races.races import Races
from bot.play.races.scoring import bricks, progress_of, standings
from bot.play.services import Services
from bot.storage.races.records import Phase, Race, Rival

# With a bar and a count, such a name keeps to one line on a phone.
_SHORT_NAME = 10
_BAR = 7


class RaceFacts(NamedTuple):
    rivals: Sequence[Rival]
    race: Race | None = None
    """Only once the game is over, and while the race is still stored."""


class RaceView(ModeView[RaceFacts]):
    async def gather(self, services: Services, game: Game, viewer: Viewer) -> RaceFacts:
        race = await services.races.find(game.origin) if game.over else None
        return RaceFacts(() if game.closed else await services.races.rivals(game), race)

    def title(self, game: Game) -> str:
        return _("{game} race", game=game_name(game.key))

    def notes(self, board: Board[RaceFacts]) -> str:
        """The player, the leading rivals and the limit: as many lines at every tap."""
        game = board.game
        total, rivals = bricks(game.variant), board.facts.rivals
        you = _("You")
        return lines(
            f"-# {_bar(progress_of(game).cleared, total)} **{you}**",
            *(_rival(rival, total) for rival in rivals),
            "-# " + _("Time is up {when}", when=format_dt(game.closes_at, "R")) if game.closes_at else None,
        )

    def cost_of_giving_up(self, game: Game) -> str:
        return _("It is scored as it stands, and there is no second try.")

    def headline(self, game: Game) -> str:
        if game.status == Status.GAVE_UP:
            return super().headline(game)
        # To win or lose is the race's to say.
        return {Status.WON: _("You solved it!"), Status.LOST: _("Out of moves")}.get(
            game.status, _("Time is up")
        )

    def ending(self, board: Board[RaceFacts]) -> list[str | None]:
        game = board.game
        race = board.facts.race
        run = next((run for run in race.runs if run.game_id == game.id), None) if race else None
        points = ngettext("{count} point", "{count} points", game.points)
        summary = dotted(self.title(game), points, stopwatch(run.time) if run else None)
        return [self.verdict(game), _place(race, game) if race else None, summary, what_is_left(game)]

    def next_steps(self, board: Board[RaceFacts]) -> Sequence[Part]:
        game = board.game
        if not (race := board.facts.race):
            return super().next_steps(board)
        over = race.phase == Phase.OVER
        row = [button(_("Results") if over else _("See the race"), RaceDo.SHOW, race.id, style=PRIMARY)]
        if over:
            row.append(button(_("Rematch"), RaceDo.REMATCH, race.id))
        # The move that ends a deal was loaded while its embargo held.
        if race.phase != Phase.RUNNING and not game.closed:
            row.append(button(_("Review"), Do.REVIEW, game.id))
        return [row]

    def ending_notes(self, board: Board[RaceFacts]) -> str | None:
        game = board.game
        if game.closed:
            return deal_lines(board)
        total, rivals = bricks(game.variant), board.facts.rivals
        return lines(*(_rival(rival, total) for rival in rivals))


def _place(race: Race, game: Game) -> str | None:
    table = standings(race)
    own = next((each for each in table if each.racer.player_id == game.player_id), None)
    if own is None:
        return None
    if race.phase != Phase.OVER:
        return _("Place {place} of {racers} so far", place=own.place, racers=len(table))
    if [each for each in table if each.place == 1] == [own] and not own.racer.has_left:
        return _("**🏆 You won the race!**")
    return _("**Place {place} of {racers}**", place=own.place, racers=len(table))


def _bar(cleared: int, total: int) -> str:
    filled = cleared * _BAR // total
    return f"`{'█' * filled}{'░' * (_BAR - filled)} {cleared:>2}/{total}`"


def _rival(rival: Rival, total: int) -> str:
    mark = " ✕" if rival.has_left else " ⚑" if rival.finished else ""
    return f"-# {_bar(rival.cleared or 0, total)} {name_of(rival, _SHORT_NAME)}{mark}"


MODE_VIEWS[Races.key] = RaceView()
