"""The daily deals, and each player's one ranked try at them."""

import asyncio
import re
from dataclasses import replace
from datetime import date
from functools import partial

from bot.play.base.clock import Clock
from bot.play.base.days import ONE_DAY, Calendar, Days
from bot.play.base.keys import Keys
from bot.play.base.refusals import RefusalError
from bot.play.base.worker import Worker
from bot.play.deals.dealer import Deal
from bot.play.game.game import Game
from bot.play.game.new_games import new_game
from bot.storage.records import Daily, Day, Member
from bot.storage.store import Store
from rules import VARIANTS
from rules.cards import Deck, read_cards, write_cards
from rules.codes import PREFIXES, VARIANTS_BY_PREFIX, CodeError
from rules.moves import row_of, write_moves
from rules.solver import Verdict
from rules.solver.dealing import find_daily
from rules.variants import ANUBIS, PYRAMID

DAILY_KEYS = (PYRAMID.key, ANUBIS.key)


def parse_daily_code(text: str) -> tuple[str, date] | None:
    """Return the key and day that a code such as `PYR-2026-03-14` names, or None for other text."""
    match = re.fullmatch(r"\W*([A-Z]{3})\W*(\d{4})\W+(\d\d?)\W+(\d\d?)\W*", text[:40].upper())
    variant = VARIANTS_BY_PREFIX.get(match[1]) if match else None
    if not match or not variant:
        return None
    if variant.key not in DAILY_KEYS:
        raise CodeError(f"{variant.name} has no daily.")
    try:
        return variant.key, date(*map(int, match.groups()[1:]))
    except ValueError:
        raise CodeError("The date in that code is not in the calendar.") from None


class Dailies:
    def __init__(self, store: Store, clock: Clock, days: Days, secret: Keys, worker: Worker) -> None:
        self._store = store
        self._clock = clock
        self._days = days
        self._secret = secret
        self._worker = worker
        # A crowd that opens a daily not yet made shares one search.
        self._making = asyncio.Lock()

    async def ranked_game(self, player_id: int, key: str, day: date | None) -> Game:
        """Return the player's try at an open day, starting it if that is today.

        Without a day it is today's, unless yesterday's is still in progress.
        """
        calendar = await self._days.calendar()
        today = calendar.today
        for earlier in calendar.open_days[1:]:
            game = await self.own_game(player_id, key, earlier.day)
            if game and (day == earlier.day or (day is None and not game.over)):
                return game
            if day == earlier.day:
                raise RefusalError(
                    "That daily takes no new tries. It opens for practice {when}.", earlier.closes_at
                )
        return await self.own_game(player_id, key, today.day) or await self._start(player_id, key, today)

    async def own_game(self, player_id: int, key: str, day: date) -> Game | None:
        saved = await self._store.games.ranked(player_id, key, day)
        return Game.of(saved, self._clock()) if saved else None

    async def enter(self, game: Game, member: Member) -> None:
        """Put a ranked game on a server's table, if its day is still open."""
        if game.secret and game.day:
            await self._store.results.enter(game.id, game.day, game.key, member, self._clock)

    async def past_deal(self, key: str, day: date, player_id: int) -> Deal:
        """Return the deal of a closed day, or refuse with the cause."""
        calendar = await self._days.calendar()
        if day > calendar.today.day:
            raise RefusalError(f"{day} is in the future. Today's daily is that of {calendar.today.day}.")
        if still_open := calendar.open_day(day):
            message = "That daily is still open: play it with /daily. It opens for practice {when}."
            raise RefusalError(message, still_open.closes_at)
        if day < (first := await self._store.deals.first_day()):
            raise RefusalError(f"There was no daily on {day}. The first was on {first}.")
        return await self._deal(key, day, player_id)

    async def past_days(self) -> list[date]:
        """Return the closed days, the latest first."""
        last, first = (await self._days.calendar()).last_closed, await self._store.deals.first_day()
        return [last - ONE_DAY * back for back in range((last - first).days + 1)]

    async def refuse_open_deal(self, deck: Deck) -> None:
        """Keep an open daily from being rehearsed, with hints, as a typed deck."""
        for day in (await self._days.calendar()).open_days:
            for key in DAILY_KEYS:
                daily = await self._store.deals.daily(day.day, key)
                if daily and _same_pyramid(deck, read_cards(daily.deck), VARIANTS[key].pyramid_size):
                    message = (
                        "That is the pyramid of an open daily. You can practise it once it closes, {when}."
                    )
                    raise RefusalError(message, day.closes_at)

    async def prepare(self, calendar: Calendar) -> None:
        """Make today's and tomorrow's deals, so that nobody waits for them."""
        await self._days.add_day_after(calendar.today)
        for day in (calendar.today.day, calendar.today.day + ONE_DAY):
            for key in DAILY_KEYS:
                await self._stored(key, day, player_id=None)

    async def _start(self, player_id: int, key: str, day: Day) -> Game:
        deal = await self._deal(key, day.day, player_id)
        game = replace(new_game(deal, player_id, private=True, day=day.day), closes_at=day.closes_at)
        digest = self._secret.try_digest(player_id, key, day.day)
        await self._store.games.add_ranked(game, game.result, digest, self._clock())
        # Read back, since another tap or process may have started it first.
        if started := await self.own_game(player_id, key, day.day):
            return started
        raise RefusalError("You had your try at this daily before you deleted your data. Come back tomorrow.")

    async def _deal(self, key: str, day: date, player_id: int) -> Deal:
        daily = await self._store.deals.daily(day, key)
        if daily is None:
            async with self._making:
                daily = await self._stored(key, day, player_id)
        code, deck = f"{PREFIXES[key]}-{day}", read_cards(daily.deck)
        return Deal(VARIANTS[key], deck, code, Verdict.WINNABLE, daily.difficulty, daily.par, daily.solution)

    async def _stored(self, key: str, day: date, player_id: int | None) -> Daily:
        # What is read back is what holds, whichever process stored it.
        while not (daily := await self._store.deals.daily(day, key)):
            search = partial(find_daily, VARIANTS[key], self._secret.seed(key, day), day.weekday())
            found = await self._worker.run(search, player_id)
            cards, solution = write_cards(found.deck), write_moves(found.solution)
            await self._store.deals.add_daily(Daily(day, key, cards, found.difficulty, found.par, solution))
        return daily


def _same_pyramid(deck: Deck, daily: Deck, size: int) -> bool:
    """Compare ranks only, and the mirror image too: neither suits nor left and right change the play."""
    ranks = [card.rank for card in deck[:size]]
    mirrored = sorted(range(size), key=lambda number: (row_of(number), -number))
    return any(ranks == [daily[number].rank for number in order] for order in (range(size), mirrored))
