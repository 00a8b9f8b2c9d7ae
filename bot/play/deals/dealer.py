"""Choosing the cards of a practice game, and saying what is proved of them."""

import contextlib
import itertools
import random
from dataclasses import dataclass
from functools import partial

from bot.play.base.background import Background
from bot.play.base.refusals import BusyError
from bot.play.base.worker import Worker
from bot.play.deals.starters import starter_deals
from bot.storage.records import ReadyDeal
from bot.storage.store import Store
from rules import VARIANTS, Position
from rules.cards import Deck
from rules.codes import SEEDS, DealCode
from rules.moves import write_moves
from rules.solver import Verdict
from rules.solver.dealing import ProvenDeal, appraise, find_deal
from rules.solver.grading import Difficulty
from rules.variants import Variant

# How many graded deals are kept ready for each game and difficulty.
READY_DEALS = 8
STOCKED = list(itertools.product(VARIANTS, Difficulty))
# A player gets a board within this time, proven or not.
PATIENCE_SECONDS = 1.2
_SEARCH_SECONDS = 0.6
_BACKGROUND_SECONDS = 2.0

_chance = random.SystemRandom()


@dataclass(frozen=True)
class Deal:
    variant: Variant
    deck: Deck
    code: str
    verdict: str = Verdict.UNKNOWN
    difficulty: str | None = None
    par: int | None = None
    solution: str = ""


class Dealer:
    def __init__(self, store: Store, worker: Worker, background: Background) -> None:
        self._store = store
        self._worker = worker
        self._background = background

    async def graded(self, variant: Variant, difficulty: Difficulty, player_id: int) -> Deal:
        """Return a proven deal. Under house rules it may be of the nearest difficulty."""
        if variant == VARIANTS[variant.key]:
            ready = await self._store.deals.take_ready(variant.key, difficulty)
            self.refill()
            return _ready_to_deal(ready or await self._starter(variant, difficulty, player_id))
        search = partial(find_deal, variant, difficulty, _any_seed(), _SEARCH_SECONDS, shorten=False)
        with contextlib.suppress(BusyError):
            if found := await self._worker.run(search, player_id, PATIENCE_SECONDS):
                return _ready_to_deal(_to_ready(found))
        return _ready_to_deal(await self._starter(variant, difficulty, player_id))

    async def any_shuffle(self, variant: Variant, player_id: int) -> Deal:
        return await self.coded(DealCode.of_seed(variant, _any_seed()), player_id)

    async def coded(self, code: DealCode, player_id: int) -> Deal:
        """Return the deal of a code, with as much proof as can be had at once."""
        deal = partial(Deal, code.variant, code.deck, str(code))
        if known := await self._store.games.proven(str(code)):
            return deal(known.verdict, known.difficulty, known.par, known.solution)
        search = partial(appraise, Position.deal(code.variant, code.deck), _SEARCH_SECONDS)
        try:
            found = await self._worker.run(search, player_id, PATIENCE_SECONDS)
        except BusyError:
            return deal()
        return deal(found.verdict, found.difficulty, found.par, write_moves(found.solution))

    def refill(self) -> None:
        self._background.start("refilling the ready deals", self._refill)

    async def _refill(self) -> None:
        while True:
            counts = await self._store.deals.count_ready()
            key, difficulty = min(STOCKED, key=counts.__getitem__)
            if counts[key, difficulty] >= READY_DEALS:
                return
            search = partial(find_deal, VARIANTS[key], difficulty, _any_seed(), _BACKGROUND_SECONDS)
            found = await self._worker.run(search)
            if found and found.difficulty == difficulty:
                await self._store.deals.add_ready(_to_ready(found))

    async def _starter(self, variant: Variant, difficulty: Difficulty, player_id: int) -> ReadyDeal:
        played = await self._store.games.codes_played(player_id)
        starters = starter_deals(variant, difficulty)
        return _to_ready(
            _chance.choice([deal for deal in starters if str(deal.code) not in played] or starters)
        )


def _any_seed() -> int:
    return _chance.randrange(SEEDS)


def _to_ready(deal: ProvenDeal) -> ReadyDeal:
    return ReadyDeal(
        str(deal.code), deal.code.variant.key, deal.difficulty, deal.par, write_moves(deal.solution)
    )


def _ready_to_deal(ready: ReadyDeal) -> Deal:
    code = DealCode.parse(ready.code)
    return Deal(
        code.variant, code.deck, ready.code, Verdict.WINNABLE, ready.difficulty, ready.par, ready.solution
    )
