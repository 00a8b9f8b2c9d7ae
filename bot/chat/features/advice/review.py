"""A game's review: a page for each slip (a mistake or doubtful choice), and one for the turning point.

Every page begins with the same summary, and the costliest slip comes first.
"""

from enum import StrEnum

from bot.chat.core.cards import move_label
from bot.chat.core.ids import Do, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import Button, Part, Screen, button
from bot.chat.core.words import dotted, lines, moment
from bot.chat.features.advice.turning_point import play_on, turning_page, what_was_proved
from bot.chat.features.advice.watch import finished_game, next_steps
from bot.chat.views.board.modes import against_par, title
from bot.chat.views.board.pictures import board_picture
from bot.chat.views.board.reasons import reason_text
from bot.chat.views.board.spoilers import after_looking
from bot.language import _, ngettext
from bot.play.game.actions import Action, Status
from bot.play.game.coach import Review
from bot.play.game.game import Game
from bot.storage.people.records import Preferences
from rules.solver.coach.marks import Mark
from rules.solver.coach.study import Study


class Page(StrEnum):
    SLIP = "slip"
    TURNING_POINT = "turning-point"


@on(Do.REVIEW)
async def open_review(reply: Reply, game_id: str) -> None:
    game = await finished_game(reply, game_id, Action.REVIEW)
    review = await reply.services.coach.review(game, insists=reply.onlooker.insists)
    await reply.send(review_screen(game, review, 0, reply.preferences))


@on(Page.SLIP)
async def show_slip(reply: Reply, game_id: str, page: int) -> None:
    game = await reply.services.games.load(game_id, reply.player_id)
    review = await reply.services.coach.review(game, insists=reply.onlooker.insists)
    # The game may have been taken back and played again since the button was made.
    await reply.replace(
        review_screen(game, review, page % max(1, len(review.study.slips)), reply.preferences)
    )


@on(Page.TURNING_POINT)
async def show_turning_point(reply: Reply, game_id: str) -> None:
    game = await reply.services.games.load(game_id, reply.player_id)
    game.require(Action.REVEAL)
    review = await reply.services.coach.review(game, insists=reply.onlooker.insists, second_look=True)
    await reply.replace(review_screen(game, review, len(review.study.slips), reply.preferences))


def review_screen(game: Game, review: Review, page: int, preferences: Preferences) -> Screen:
    """Return one page of a review.

    The text that varies in length is above Back and Next, so that those buttons stay in place from page to
    page.
    """
    study, point = review.study, review.turning_point
    if page < len(study.slips):
        parts = [*_slip_page(preferences, game, study, page), play_on(game, point, study.slips[page].at)]
    else:
        parts = turning_page(preferences, game, point, study.marks) if point else []
    solvable = bool(review.shortest_win or (point and point.line))
    return Screen(
        [
            lines(dotted(_("**Review**"), title(game)), *_marks(study), _outcome(game, review, page)),
            *parts,
            lines(_embargo(game), after_looking() if review.shows_a_way else None),
            _steps(game, review, page),
            next_steps(game, solution=solvable),
        ]
    )


def _marks(study: Study) -> list[str]:
    if not study.choices:
        return [_("There was no real choice to judge.")]
    mistakes, doubts = study.marks.count(Mark.MISTAKE), study.marks.count(Mark.DOUBTFUL)
    return [
        ngettext(
            "**{sound} of {count} choice sound**",
            "**{sound} of {count} choices sound**",
            study.choices,
            sound=study.sound,
        ),
        dotted(
            ngettext("❌ {count} mistake", "❌ {count} mistakes", mistakes) if mistakes else None,
            ngettext("⚠️ {count} doubtful choice", "⚠️ {count} doubtful choices", doubts) if doubts else None,
        ),
    ]


def _outcome(game: Game, review: Review, page: int) -> str:
    if game.status == Status.WON:
        won = _("You won in {moves}.", moves=against_par(game))
        if not review.shortest_win:
            return won
        best, proven = review.shortest_win
        if proven:
            return lines(won, _("The shortest win possible takes {moves}.", moves=len(best)))
        return lines(won, _("The shortest win known takes {moves}.", moves=len(best)))
    point, study = review.turning_point, review.study
    # Do not call the player unlucky if the move that lost the game was one of their slips.
    slipped = point and any(slip.at + 1 == point.first_dead for slip in study.slips)
    luck = _("You chose well, and were unlucky.") if study.unlucky and not slipped else None
    # A slip's page pictures a different move, so naming the turning point's move there would mislead.
    elsewhere = point and point.first_dead != 0 and page < len(study.slips)
    return lines(luck, what_was_proved(game, point) if point and not elsewhere else None)


def _slip_page(preferences: Preferences, game: Game, study: Study, page: int) -> list[Part]:
    slip = study.slips[page]
    position, played = game.start.play_all(game.played[: slip.at]), game.played[slip.at]
    facts = {"number": slip.at + 1, "played": move_label(position, played)}
    if slip.mark == Mark.MISTAKE:
        verdict = _("❌ Move {number}, **{played}**, was a mistake.", **facts)
    else:
        verdict = _("⚠️ Move {number}, **{played}**, was doubtful.", **facts)
    better = _("**{move}** was better.", move=move_label(position, slip.better))
    order = _("{number} of {total}", number=page + 1, total=len(study.slips))
    small_print = dotted(order if len(study.slips) > 1 else None, _("Judged by the cards in sight"))
    return [
        board_picture(position, preferences, [slip.better], mistakes=[played]),
        lines(verdict, f"{better} {reason_text(position, slip.reason)}", f"-# {small_print}"),
    ]


def _steps(game: Game, review: Review, page: int) -> list[Button]:
    slips, point = len(review.study.slips), review.turning_point
    if page >= slips:
        return [button(_("Back to my choices"), Page.SLIP, game.id, 0)] if slips else []
    steps = [
        button(_("Back"), Page.SLIP, game.id, page - 1, enabled=page > 0),
        button(_("Next"), Page.SLIP, game.id, page + 1, enabled=page + 1 < slips),
    ]
    turning = [button(_("Turning point"), Page.TURNING_POINT, game.id)]
    return steps * (slips > 1) + turning * bool(point and point.first_dead != 0)


def _embargo(game: Game) -> str | None:
    if game.allows(Action.REVEAL) or not game.closes_at:
        return None
    when = moment(game.closes_at)
    if game.status == Status.WON:
        return "-# " + _("Come back {when} to see the shortest win.", when=when)
    return "-# " + _("Come back {when} to see the solution, and where the win was lost.", when=when)
