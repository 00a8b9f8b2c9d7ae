"""`python -m tests.loopback.launch PORT COMMAND...`: the real command, with Discord at a loopback port."""

import gc
import os
import sys

from tests.loopback.guard import HOST, confine

# Outside the block below, so that the solver's process, which imports this module, is confined too.
confine()

if __name__ == "__main__":
    from bot.cli import main

    port, *arguments = sys.argv[1:]
    if arguments == ["run"]:
        # As it is while the command itself imports these.
        gc.disable()
        import discord.gateway
        import yarl

        discord.http.Route.BASE = f"http://{HOST}:{port}/api"
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
        if os.environ.get("NO_READY_DEALS"):
            from bot.play.deals import dealer

            dealer.READY_DEALS = 0
    sys.exit(main(arguments))
