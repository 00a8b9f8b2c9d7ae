"""`/settings`."""

from discord import ButtonStyle, SelectOption, app_commands, ui

from bot.chat.core.dispatch import answered
from bot.chat.core.ids import Do, make_id, on
from bot.chat.core.reply import Reply
from bot.chat.core.screen import SUCCESS, Part, Screen, button
from bot.chat.views.board import board_picture, theme_of
from bot.play.base.refusals import RefusalError
from bot.render.themes import THEMES
from rules import Position
from rules.moves import DRAW
from rules.shuffle import shuffled_deck
from rules.variants import PYRAMID

_SWITCHES = {"four_colour": "Four colours", "find_pairs": "Find the pairs myself", "text_board": "Text board"}
_PREVIEW = Position.deal(PYRAMID, shuffled_deck(b"preview", 1)).play(DRAW)


@app_commands.command(description="Choose your theme, four-colour suits, harder buttons or a text board")
@answered
async def settings(reply: Reply) -> None:
    await _show_settings(reply)


@on(Do.THEME)
async def choose_theme(reply: Reply, theme: str) -> None:
    if theme not in THEMES:
        raise RefusalError("That theme is no longer here. Open /settings again.")
    await reply.services.players.change(reply.player_id, theme=theme)
    await _show_settings(reply)


@on(Do.PREFER)
async def switch(reply: Reply, name: str, wanted: bool) -> None:
    if name not in _SWITCHES:
        raise RefusalError("That setting is no longer here. Open /settings again.")
    await reply.services.players.change(reply.player_id, **{name: wanted})
    await _show_settings(reply)


async def _show_settings(reply: Reply) -> None:
    preferences = await reply.services.players.preferences(reply.player_id)
    options = [
        SelectOption(
            label=theme.name, value=key, description=theme.description, default=key == theme_of(preferences)
        )
        for key, theme in THEMES.items()
    ]
    themes: Part = ui.Select(custom_id=make_id(Do.THEME), options=options)
    switches = []
    for name, label in _SWITCHES.items():
        is_on = getattr(preferences, name)
        style = SUCCESS if is_on else ButtonStyle.secondary
        switches.append(
            button(f"{label}: {'on' if is_on else 'off'}", Do.PREFER, name, not is_on, style=style)
        )
    footer = "-# Your boards change with your next tap. `/resume` brings your game back."
    await reply.replace(
        Screen(["**Settings**", await board_picture(_PREVIEW, preferences), themes, switches, footer])
    )
