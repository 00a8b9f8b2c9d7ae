"""Starting unranked games."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot.play.base.clock import Clock
from bot.play.base.refusals import RefusalError, TooManyGamesError
from bot.play.daily.dailies import Dailies, parse_daily_code
from bot.play.deals.dealer import Deal, Dealer
from bot.play.game import lessons as lesson
from bot.play.game.game import Game, Status
from bot.play.game.modes import Action, require
from bot.play.game.new_games import id_from, new_game, random_id
from bot.storage.store import Store
from rules import VARIANTS, parse_deck
from rules.cards import DeckError, check_deck, read_cards
from rules.codes import VARIANTS_BY_PREFIX, CodeError, DealCode
from rules.moves import write_moves
from rules.solver.grading import Difficulty
from rules.variants import ANUBIS, PYRAMID, HouseRuleError, Variant

MAX_UNFINISHED = 50
KEEP_UNFINISHED = timedelta(days=60)
ANY_SHUFFLE = "any"

# A code as a board writes it. Copying one on a phone takes its whole line along.
_PASTED_CODE = re.compile(
    rf"\b(?:{'|'.join(VARIANTS_BY_PREFIX)})-(?:\d{{4}}-\d\d-\d\d|[0-9A-Z]{{8,}}(?:\W*R\d+P\d)?)(?![\w-])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Request:
    """The options of `/play`; None where the player left one out."""

    key: str | None = None
    difficulty: str | None = None
    deal: str | None = None
    passes: int | None = None
    rows: int | None = None

    def variant(self, default: Variant) -> Variant:
        chosen = default if self.key in (None, default.key) else VARIANTS[self.key or ""]
        return chosen.with_house_rules(passes=self.passes, rows=self.rows)


class Practice:
    def __init__(self, store: Store, clock: Clock, dealer: Dealer, dailies: Dailies) -> None:
        self._games = store.games
        self._clock = clock
        self._dealer = dealer
        self._dailies = dailies

    async def start(self, player_id: int, request: Request, *, private: bool) -> Game:
        await self._check_room(player_id)
        return await self._add(await self._dealt(player_id, request, private))

    async def next_game(self, last: Game, *, private: bool) -> Game:
        """Start a new deal under the rules and difficulty of the last."""
        await self._check_room(last.player_id)
        difficulty = last.asked_difficulty or last.difficulty
        request = Request(last.key, difficulty, passes=last.passes, rows=last.rows)
        return await self._add(await self._dealt(last.player_id, request, private), f"next {last.id}")

    async def retry(self, last: Game, *, private: bool, from_move: int | None = None) -> Game:
        """Start the same deal again, or, as an assisted game, play on from one of its moves."""
        require(last, Action.RETRY)
        if from_move is not None and last.start.play_all(last.played[:from_move]).outcome != "playing":
            raise RefusalError("The game had ended by that move.")
        await self._check_room(last.player_id)
        game = replace(
            last,
            moves=write_moves(last.played[: from_move or 0]),
            revision=0,
            status=Status.PLAYING.value,
            assisted=from_move is not None,
            private=private,
            closes_at=None,
            day_closed=False,
        )
        return await self._add(game, f"retry {last.id} {from_move}")

    async def past_daily(self, player_id: int, key: str, day: date, *, private: bool) -> Game:
        await self._check_room(player_id)
        deal = await self._dailies.past_deal(key, day, player_id)
        return await self._add(new_game(deal, player_id, private=private, day=day))

    async def lesson(self, player_id: int) -> Game:
        deal = Deal(lesson.LESSON, read_cards(lesson.CARDS), code="")
        return await self._add(new_game(deal, player_id, private=True))

    async def _dealt(self, player_id: int, request: Request, private: bool) -> Game:
        if len(pasted := _PASTED_CODE.findall(request.deal or "")) == 1:
            request = replace(request, deal=pasted[0])
        try:
            if daily := parse_daily_code(request.deal or ""):
                return await self._from_daily(player_id, request, *daily, private)
            game = new_game(await self._deal(player_id, request), player_id, private=private)
            return replace(
                game, asked_difficulty=request.difficulty or (None if request.deal else Difficulty.EASY)
            )
        except (CodeError, HouseRuleError) as error:
            raise RefusalError(str(error)) from None
        except DeckError as error:
            raise RefusalError(f"That deck will not do. {error}") from None

    async def _deal(self, player_id: int, request: Request) -> Deal:
        if request.deal:
            code = _read_deal(request.deal, request)
            await self._dailies.refuse_open_deal(code.deck)
            return await self._dealer.coded(code, player_id)
        variant = request.variant(PYRAMID)
        if request.difficulty == ANY_SHUFFLE:
            return await self._dealer.any_shuffle(variant, player_id)
        return await self._dealer.graded(
            variant, Difficulty(request.difficulty or Difficulty.EASY), player_id
        )

    async def _from_daily(self, player_id: int, request: Request, key: str, day: date, private: bool) -> Game:
        deal = await self._dailies.past_deal(key, day, player_id)
        variant = request.variant(deal.variant)
        if variant == deal.variant:
            return new_game(deal, player_id, private=private, day=day)
        check_deck(deal.deck, variant.decks)
        deal = await self._dealer.coded(DealCode.of_deck(variant, deal.deck), player_id)
        return new_game(deal, player_id, private=private)

    async def _check_room(self, player_id: int) -> None:
        unfinished = await self._games.unfinished(player_id, self._clock())
        if sum(game.closes_at is None for game in unfinished) >= MAX_UNFINISHED:
            raise TooManyGamesError(
                f"You have {MAX_UNFINISHED} unfinished games, which is the most you can keep."
            )

    async def _add(self, game: Game, tap: str | None = None) -> Game:
        """Store a game. A repeat of the same `tap` gets the first one's game while that is unplayed."""
        now = self._clock()
        if tap:
            game = replace(game, id=id_from(tap))
            if await self._games.add(game, now):
                return game
            twin = await self._games.get(game.id)
            if twin and twin.revision == 0 and twin.private == game.private:
                await self._games.touch(twin, now)
                return Game.of(twin, now)
            game = replace(game, id=random_id())
        await self._games.add(game, now)
        return game


def _read_deal(text: str, request: Request) -> DealCode:
    """Read a deal code or a typed deck, under the rules that the request asks for."""
    if text.strip("`\"' \t\n")[:3].upper() in VARIANTS_BY_PREFIX:
        code = DealCode.parse(text)
        variant = request.variant(code.variant)
        if variant.decks != code.variant.decks:
            cards = 52 * code.variant.decks
            raise CodeError(
                f"That code is for {code.variant.name}, with {cards} cards, not for {variant.name}."
            )
        return replace(code, variant=variant)
    if len(text) < 20 and " " not in text.strip():
        raise CodeError("That is neither a deal code, such as PYR-MG6J9ZJW, nor a whole deck.")
    deck = parse_deck(text)
    variant = request.variant(PYRAMID if len(deck) == 52 else ANUBIS)
    check_deck(deck, variant.decks)
    return DealCode.of_deck(variant, deck)
