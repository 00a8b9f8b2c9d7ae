import pytest

from bot.storage.engine.database import Database, DatabaseError
from bot.storage.engine.urls import parse_url
from tests.support.postgres import free_port

AWKWARD = [
    "hush@hush/hush",
    "hush/hush@hush",
    "hush@hush?hush=1",
    "hush@hush:hush#@",
    "hush?/#",
    "[hush]@hush",
]


@pytest.mark.parametrize("password", AWKWARD)
def test_a_password_may_hold_any_sign(password):
    url = parse_url(f"postgresql://bot:{password}@127.0.0.1:6543/games?sslmode=require")
    assert (url.username, url.password) == ("bot", password)
    assert (url.host, url.port, url.database, url.query) == ("127.0.0.1", 6543, "games", {"ssl": "require"})


@pytest.mark.parametrize(
    ("typed", "user", "password"),
    [
        ("postgresql://bot:a%40b%2Fc@127.0.0.1/games", "bot", "a@b/c"),
        ("postgresql://bot:100%@127.0.0.1/games", "bot", "100%"),
        ("postgresql://bot@server:a@127.0.0.1/games", "bot@server", "a"),
        ("postgresql://127.0.0.1/games?user=bot&password=a%40b", "bot", "a@b"),
        (
            "postgres://bot.project:a@127.0.0.1/games?connection_limit=1&supa=base-pooler.x",
            "bot.project",
            "a",
        ),
    ],
)
def test_a_login_is_read_as_hosts_write_it(typed, user, password):
    url = parse_url(typed)
    assert (url.username, url.password, url.host, url.query) == (user, password, "127.0.0.1", {})


@pytest.mark.parametrize(
    "typed",
    [
        *(f"postgresql://bot:{password}@HERE/games" for password in AWKWARD),
        "postgresql://bot:hush@HERE/hush",
        "postgresql://bot:hush/games",
        "postgresql://bot/hush@HERE/games",
        "postgresql:/bot:hush@HERE/games",
        "postgresql://HERE/games?password=hush@hush",
        "postgresql://HERE/games?password=hush",
        "postgresql://bot:hush@HERE/games?sslmode=always",
        "postgresql://bot:hush@HERE/games?connect_timeout=soon",
        "postgresql://bot:hush@HERE0000/games",
        "mysql://bot:hush@hush/hush@HERE/games",
        "sqlite://bot:hush@HERE/games",
    ],
)
async def test_no_mistake_shows_any_of_the_password(typed):
    with pytest.raises(DatabaseError) as refusal:
        await Database(typed.replace("HERE", f"127.0.0.1:{free_port()}")).open()
    assert "hush" not in str(refusal.value)


def test_an_at_sign_that_could_end_the_password_is_not_guessed_at():
    with pytest.raises(DatabaseError, match="%40"):
        parse_url("postgresql://bot:a@127.0.0.1/games?application_name=bot@home")
