"""Ratings, by openskill's Plackett-Luce model, and a player's record."""

from dataclasses import dataclass
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.storage.race_changes import Change
from bot.storage.ratings import RatingStore
from bot.storage.records.races import Race, Racer, Skill

PROVISIONAL_RACES = 5
FIRST_RATING = 1000
_SCALE = 24
_MODEL = PlackettLuce()


class Rating(NamedTuple):
    value: int
    races: int

    @classmethod
    def of(cls, skill: Skill) -> "Rating":
        return cls(round(FIRST_RATING + _SCALE * (skill.mu - _MODEL.mu)), skill.races)

    @property
    def provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


class Rated(NamedTuple):
    player_id: int
    name: str
    rating: Rating


@dataclass(frozen=True)
class Record:
    races: int
    """Finished races against people: in one server, or anywhere if none was asked for."""
    wins: int
    sphinx_races: int
    sphinx_wins: int
    rating: Rating | None


async def rate(change: Change) -> None:
    """Rate a race by its places. Whoever has deleted their data counts as a newcomer."""
    racers = change.race.racers
    newcomers = [Skill(racer.player_id or 0, _MODEL.mu, _MODEL.sigma, 0) for racer in racers]
    known = await change.skills([skill for skill in newcomers if skill.player_id])
    before = [known.get(skill.player_id, skill) for skill in newcomers]
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before]
    rated = _MODEL.rate(teams, ranks=[racer.place or len(racers) for racer in racers])
    for racer, old, (new,) in zip(racers, before, rated, strict=True):
        if racer.player_id:
            skill = Skill(racer.player_id, new.mu, new.sigma, old.races + 1)
            racer.rating_before, racer.rating_after = Rating.of(old).value, Rating.of(skill).value
            await change.rate(skill)


class Ratings:
    def __init__(self, store: RatingStore) -> None:
        self._store = store

    async def table(self, server_id: int) -> list[Rated]:
        """The best first, with provisional ratings after the established ones."""
        rows = [
            Rated(skill.player_id, name, Rating.of(skill))
            for name, skill in await self._store.visible(server_id)
        ]
        return sorted(rows, key=lambda row: (row.rating.provisional, -row.rating.value, row.name))

    async def record(self, player_id: int, server_id: int | None) -> Record:
        tally = await self._store.tally(player_id, server_id)
        races, wins = tally.pop(None, (0, 0))
        skill = await self._store.skill(server_id, player_id) if server_id else None
        sphinx_races, sphinx_wins = (sum(counts[at] for counts in tally.values()) for at in (0, 1))
        return Record(races, wins, sphinx_races, sphinx_wins, Rating.of(skill) if skill else None)

    async def provisional_after(self, race: Race) -> set[int]:
        """Return the players whose rating a race left provisional."""
        counts = await self._store.rated_races_until(race) if race.rated else {}
        return {player_id for player_id, races in counts.items() if races < PROVISIONAL_RACES}

    async def head_to_head(self, race: Race, player_id: int) -> list[tuple[Racer, int, int]]:
        """Return each of a player's rivals in a race, with how often the player has come ahead and behind."""
        if race.sphinx:
            races, wins = (await self._store.tally(player_id, None)).get(race.sphinx, (0, 0))
            return [(racer, wins, races - wins) for racer in race.racers if racer.computer]
        met = await self._store.head_to_head(race, player_id)
        return [(racer, *met[racer.player_id]) for racer in race.racers if racer.player_id in met]
