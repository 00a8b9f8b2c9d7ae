"""What a player may do with a game. Every route asks here, so no forgotten button leaks help."""

from enum import Enum, auto

from bot.play.base.refusals import RefusalError
from bot.play.game.game import Game, Status


class Action(Enum):
    MOVE = auto()
    GIVE_UP = auto()
    UNDO = auto()
    HINT = auto()
    RETRY = auto()
    REVIEW = auto()
    REVEAL = auto()
    """See the full review, the solution and the replays."""
    SEE_CODE = auto()
    SHARE = auto()


def allows(game: Game, action: Action) -> bool:
    return _objection(game, action) is None


def require(game: Game, action: Action) -> None:
    """Raise a refusal that says why, unless the game's own player may do this."""
    if objection := _objection(game, action):
        raise RefusalError(objection, game.closes_at)


def _objection(game: Game, action: Action) -> str | None:
    if game.is_lesson and action is not Action.MOVE:
        return "That is not part of the guided game."
    match action:
        case Action.UNDO | Action.HINT if game.ranked:
            return "A ranked daily has no undo and no hints."
        case Action.RETRY | Action.REVEAL | Action.SEE_CODE if game.secret:
            return "That opens when this daily closes, {when}."
        case Action.MOVE | Action.GIVE_UP | Action.HINT if game.over:
            return "This game is over."
        case Action.UNDO if not game.moves or game.status in (Status.WON, Status.GAVE_UP):
            return "There is no move to take back."
        case Action.RETRY | Action.REVIEW | Action.REVEAL | Action.SHARE if not game.over:
            return "Finish the game first."
        case Action.SHARE if not game.ranked:
            return "Only a ranked daily has a result to share."
    return None
