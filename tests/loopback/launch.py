"""`python -m tests.loopback.launch PORT COMMAND...`: the real command, with Discord at a loopback port."""

import sys

from tests.loopback.guard import HOST, confine

# Outside the block below, so that the solver's process, which imports this module, is confined too.
confine()

if __name__ == "__main__":
    import discord.gateway
    import yarl

    from bot.cli import main

    port, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"http://{HOST}:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
    sys.exit(main(arguments))
