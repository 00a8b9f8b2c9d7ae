"""A race's one message, from its lobby to its podium. It shows no cards."""

from collections.abc import Collection
from dataclasses import replace

from discord import SelectOption, ui
from discord.utils import format_dt

from bot.chat.core.ids import Do, make_id
from bot.chat.core.link import DiscordLink, sends
from bot.chat.core.screen import GOLD, GREEN, PRIMARY, Audience, Part, Picture, Screen, button
from bot.chat.core.words import dotted, lines
from bot.chat.features.races.lobby import lobby
from bot.chat.features.races.words import (
    RaceDo,
    bare_name,
    name_of,
    provisional_note,
    race_title,
    stakes,
    stopwatch,
)
from bot.language import _, ngettext
from bot.play.base.link import Receipt
from bot.play.races.referee import KIND
from bot.play.races.scoring import Placing, bricks, standings
from bot.play.services import Services
from bot.render.races.tiles import Field, Stage, Tile
from bot.render.races.track import render_race
from bot.storage.outbox.records import Errand
from bot.storage.races.records import Phase, Race, Racer
from rules import VARIANTS

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


@sends(KIND)
async def redraw(link: DiscordLink, errand: Errand, race: Race) -> Receipt:
    return await link.edit(errand, await race_screen(link.services, race))


async def race_screen(services: Services, race: Race, *, copy: bool = False) -> Screen:
    """A `copy` is for one reader, and changes only when they tap it."""
    parts: list[Part]
    if race.phase == Phase.LOBBY:
        parts = lobby(race)
    elif race.phase == Phase.RUNNING:
        parts = await _track(race)
    elif race.phase == Phase.BREAK:
        parts = await _between_deals(race)
    elif race.phase == Phase.OVER:
        parts = await _podium(services, race)
    else:
        parts = [lines(race_title(race), _("This race closed without being run. /race opens a new one."))]
    if race.phase in (Phase.RUNNING, Phase.BREAK) and (copy or race.by_token):
        note = _("If this stops updating, tap Refresh.")
        parts += [None if copy else f"-# {note}", [button(_("Refresh"), RaceDo.REFRESH, race.id)]]
    audience = Audience.PLAYER if race.private or copy else Audience.CHANNEL
    return Screen(parts, GREEN if race.phase == Phase.OVER else GOLD, audience)


def _rivalry(racer: Racer, rival: Racer, ahead: int, behind: int) -> str:
    return f"{name_of(racer)} **{ahead}–{behind}** {name_of(rival)}"


async def _track(race: Race) -> list[Part]:
    total, rows = bricks(VARIANTS[race.key]), []
    tiles = [_tile(race, racer) for racer in race.racers]
    for racer, tile in zip(race.racers, tiles, strict=True):
        words = {
            Stage.NOT_STARTED: _("Not started"),
            Stage.LEFT: _("Left the race"),
            Stage.PLAYING: dotted(f"{tile.cleared}/{total}", "⭐" * tile.stars),
            Stage.FINISHED: dotted(_points(tile.points), "⭐" * tile.stars, _("Finished")),
        }
        rows.append(dotted(f"`{tile.lane}` {name_of(racer)}", words[tile.stage]))
    ending = _("Tap Play for your board. Time is up {when}.", when=format_dt(race.ends_at, "R"))
    return [
        lines(race_title(race), ending),
        await _picture(race, tiles, _("Each player's progress up the pyramid, as listed below.")),
        [button(_("Play"), RaceDo.PLAY, race.id, style=PRIMARY), button(_("Leave"), RaceDo.LEAVE, race.id)],
        lines(*rows, f"-# {stakes(race)}"),
    ]


async def _between_deals(race: Race) -> list[Part]:
    coming = _(
        "The next deal starts {when}, or when {host} taps Next deal.",
        when=format_dt(race.ends_at, "R"),
        host=name_of(race.people[0]),
    )
    buttons = [
        button(_("Next deal"), RaceDo.START, race.id, race.deal + 1, style=PRIMARY),
        button(_("Review"), RaceDo.REVIEW, race.id, race.deal),
        button(_("Leave"), RaceDo.LEAVE, race.id),
    ]
    return [lines(race_title(race), coming), *await _table(race), buttons, _watch_menu(race)]


async def _podium(services: Services, race: Race) -> list[Part]:
    table = standings(race)
    winners = [each.racer for each in table if each.place == 1 and not each.racer.has_left]
    verdict = (
        _("🏆 {name} wins!", name=name_of(winners[0])) if len(winners) == 1 else _("Nobody wins outright.")
    )
    buttons = [
        button(_("Rematch"), RaceDo.REMATCH, race.id, style=PRIMARY),
        button(_("Review"), RaceDo.REVIEW, race.id, race.deal),
        *([button(_("Head to head"), RaceDo.RIVALRIES, race.id)] if len(table) > 2 else ()),
        *([button(_("Ratings"), Do.RATINGS, 0)] if race.rated else ()),
    ]
    top = sorted((each.racer for each in table[:2]), key=lambda racer: racer.computer)
    met = await services.races.ratings.head_to_head(race, top[0].player_id or 0)
    records = [_("Head to head: {record}", record=_rivalry(top[0], *each)) for each in met if each[0] in top]
    heading = lines(race_title(race), verdict)
    provisional = await services.races.ratings.provisional_after(race)
    notes = lines(*records, f"-# {stakes(race)}", provisional_note() if provisional else None)
    return [heading, *await _table(race, provisional), notes, buttons, _watch_menu(race)]


async def _table(race: Race, provisional: Collection[int] = ()) -> list[Part]:
    table = standings(race)
    tiles = [
        replace(_tile(race, each.racer), points=each.points, stars=each.stars, place=each.place)
        for each in table
    ]
    results = [_result(each, provisional=each.racer.player_id in provisional) for each in table]
    return [await _picture(race, tiles, _("The podium, as listed below.")), lines(*results)]


def _result(standing: Placing, *, provisional: bool) -> str:
    racer, raced = standing.racer, standing.played and not standing.racer.has_left
    place = (raced and _MEDALS.get(standing.place)) or f"`{standing.place}`"
    how = _("Left the race") if racer.has_left else _("Did not play")
    rating = None
    if racer.rating_after is not None and racer.rating_before is not None:
        rating = f"{racer.rating_after}{'?' * provisional} ({racer.rating_after - racer.rating_before:+})"
    result = dotted(_points(standing.points), stopwatch(standing.time)) if raced else how
    return lines(
        f"{place} **{name_of(racer)}**",
        "-# " + dotted(result, rating and _("Rating {rating}", rating=rating)),
    )


def _points(points: int) -> str:
    return ngettext("{count} point", "{count} points", points)


def _watch_menu(race: Race) -> Part:
    options = [
        SelectOption(label=bare_name(racer), value=str(racer.lane))
        for racer in race.racers
        if (racer.player_id or racer.computer) and any(run.lane == racer.lane for run in race.runs)
    ]
    custom_id = make_id(RaceDo.WATCH, race.id, race.deal)
    return ui.Select(custom_id=custom_id, placeholder=_("Watch a game"), options=options) if options else None


def _tile(race: Race, racer: Racer) -> Tile:
    tile = Tile(race.racers.index(racer) + 1, bare_name(racer), computer=racer.computer)
    if run := race.run(racer):
        stage = Stage.FINISHED if run.finished else Stage.PLAYING
        tile = replace(tile, stage=stage, cleared=run.cleared, stars=run.stars, points=run.points)
    return replace(tile, stage=Stage.LEFT) if racer.has_left else tile


async def _picture(race: Race, tiles: list[Tile], alt: str) -> Picture:
    rows, over = VARIANTS[race.key].rows, race.phase != Phase.RUNNING
    data = render_race(Field(race.key, rows, tuple(tiles), race.deal, race.deals, over))
    # Named for its content, so that no client can show a cached older picture.
    return Picture(data, f"race-{hash(data) & 0xFFFFFFFF:08x}.png", alt)
