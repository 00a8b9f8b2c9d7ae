"""A mode is one policy: what a player may do with a game, what is embargoed, and what follows from it.

Every route asks here, so no forgotten button leaks help. A new mode subclasses `Mode` in a room of its own.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, Any, ClassVar

from bot.play.base.refusals import Cause, RefusalError, Why
from bot.storage.database import Write
from bot.storage.records.people import Member
from rules import VARIANTS, Move
from rules.cards import Deck
from rules.variants import Variant

if TYPE_CHECKING:
    from bot.play.game.game import Game


class Status(StrEnum):
    """The values of `Outcome`, and one more."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave-up"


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


class Mode:
    key: ClassVar[str]
    """Stored with each game."""
    ranked: ClassVar[bool] = False
    """Whether a game counts against other players, so that a slip costs something."""
    autoplays: ClassVar[bool] = True
    """Whether moves that leave nothing to decide may play themselves."""
    forbids: ClassVar[Mapping[Action, Cause]] = {Action.SHARE: Why.NOTHING_TO_SHARE}
    embargoes: ClassVar[Mapping[Action, Cause]] = {}
    """What waits for the game's close. Its refusal has the fact `when`."""

    def variant(self, key: str, house_rules: Mapping[str, Any]) -> Variant:
        return VARIANTS[key].with_house_rules(**house_rules) if house_rules else VARIANTS[key]

    def moves(self, game: "Game") -> Sequence[Move]:
        """Return the moves that a game in play offers."""
        return game.position.legal_moves()

    def refusal_of(self, move: Move) -> RefusalError:
        return RefusalError(Why.ILLEGAL_MOVE)

    def saved_with(self, game: "Game") -> Sequence[Write]:
        """Return what else changes in the transaction that saves this revision."""
        return ()

    async def after_save(self, game: "Game") -> None:
        """Set off what follows from a saved revision, such as the game's end. The player's tap waits."""

    async def opened_by(self, game: "Game", member: Member) -> None:
        """Note that its player has called up a game in a server."""

    async def guard(self, deck: Deck) -> None:
        """Refuse cards that somebody wants to practise, if this mode has them under embargo."""

    async def left_by(self, player_id: int) -> Sequence[Write]:
        """Return what to write in the transaction that erases a player."""
        return ()

    def objection(self, game: "Game", action: Action) -> RefusalError | None:
        if action in self.forbids:
            return RefusalError(self.forbids[action])
        if action in self.embargoes and not game.closed:
            return RefusalError(self.embargoes[action], when=game.closes_at)
        match action:
            case Action.MOVE | Action.GIVE_UP | Action.HINT if game.over:
                return RefusalError(Why.GAME_OVER)
            case Action.UNDO if not game.played or game.status in (Status.WON, Status.GAVE_UP):
                return RefusalError(Why.NOTHING_TO_UNDO)
            case Action.RETRY | Action.REVIEW | Action.REVEAL | Action.SHARE if not game.over:
                return RefusalError(Why.UNFINISHED)
        return None
