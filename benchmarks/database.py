"""The CPU that a tap's queries cost: two reads by primary key, and a transaction of one or two updates.

    python benchmarks/database.py                                SQLite
    POSTGRES_BIN=FOLDER python benchmarks/database.py            PostgreSQL too, with the server's CPU

It uses a table of its own and only `Database`.
"""

import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path

import psutil
from sqlalchemy import BigInteger, Column, MetaData, Table, Text, bindparam, insert, select, update

from bot.storage.engine.database import Database

sys.path.append(str(Path(__file__).parents[1]))
from tests.support.postgres import Postgres

PLAYERS, TAPS_EACH, ROWS = 4, 500, 2000
NOTES = [f"note_{number}" for number in range(18)]
# As wide as a game.
table = Table(
    "bench",
    MetaData(),
    Column("id", BigInteger, primary_key=True),
    Column("revision", BigInteger),
    *(Column(name, Text) for name in NOTES),
)
READ = select(table).where(table.c.id == bindparam("row"))
SAVE = update(table).where(table.c.id == bindparam("row"), table.c.revision == bindparam("before"))


async def play(database, player, taps):
    for tap in range(taps):
        first = (tap * PLAYERS + player) % (ROWS // 2)
        rows = [await database.row(READ, {"row": row}) for row in (first, first + ROWS // 2)]
        async with database.transaction() as connection:
            for row in rows[: 1 + tap % 2]:
                values = {"row": row["id"], "before": row["revision"], "revision": row["revision"] + 1}
                assert (await connection.execute(SAVE, values | {NOTES[0]: f"move {tap}"})).rowcount == 1


def server_seconds(port):
    """The CPU time of the PostgreSQL at this port, with its children."""
    for process in psutil.process_iter(["name", "cmdline"]):
        if process.info["name"] == "postgres" and str(port) in process.info["cmdline"]:
            return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children()))
    return 0


async def measure(name, url, port=None):
    database = Database(url)
    await database.open()
    async with database.transaction() as connection:
        await connection.run_sync(table.create)
        rows = [{"id": row, "revision": 0, **dict.fromkeys(NOTES, "x" * 20)} for row in range(ROWS)]
        await connection.execute(insert(table), rows)
    await asyncio.gather(*(play(database, player, 20) for player in range(PLAYERS)))
    server, own = server_seconds(port), time.process_time()
    await asyncio.gather(*(play(database, player, TAPS_EACH) for player in range(PLAYERS)))
    own, server = time.process_time() - own, server_seconds(port) - server
    await database.close()
    per_tap = 1000 / (PLAYERS * TAPS_EACH)
    print(
        f"{name}: {own * per_tap:.2f} ms in the bot"
        + f", {server * per_tap:.2f} ms in the server" * bool(port)
    )


async def main():
    with tempfile.TemporaryDirectory() as folder:
        await measure("SQLite", f"sqlite:///{folder}/bench.db")
    if binaries := os.environ.get("POSTGRES_BIN"):
        server = Postgres(binaries)
        try:
            await measure("PostgreSQL", f"{server.new_database()}?sslmode=disable", server.port)
        finally:
            server.close()


if __name__ == "__main__":
    asyncio.run(main())
