"""Discord's JSON for users, servers and interactions, as full as a middling server would make it."""

import itertools
import time

from tests.loopback.limits import MAX_UPLOAD

TOKEN = "loopback.token-that-no-discord-knows"
BOT_ID = 900_000_000_000_000_001
CHANNELS, ROLES = 30, 15
WHEN = "2026-01-01T00:00:00+00:00"

_EPOCH_MS = 1_420_070_400_000
_PERMISSIONS = str(1 << 10 | 1 << 11 | 1 << 15)
_counter = itertools.count()


class Clock:
    """Discord's time, which a benchmark may move on."""

    seconds_ahead = 0.0

    @classmethod
    def now(cls):
        return time.time() + cls.seconds_ahead


def snowflake():
    return (int(Clock.now() * 1000) - _EPOCH_MS) << 22 | next(_counter) % (1 << 22)


def server_id(number):
    """Server `number` is on shard `number` modulo the shard count, for every count up to 10."""
    return (2520 * 10**8 + number) << 22


def channel_id(server):
    return server + 1


def user(user_id):
    name = f"user{user_id % 100_000}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "global_name": name}


def application():
    return {
        "id": str(BOT_ID),
        "name": "Pyramid",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def server(server):
    return {
        "id": str(server),
        "name": f"Server {server}",
        "unavailable": False,
        "owner_id": "1",
        "member_count": 200,
        "members": [_member(BOT_ID)],
        "roles": [_role(server, 0), *(_role(server + 100 + number, number) for number in range(1, ROLES))],
        "channels": [_channel(server, number) for number in range(CHANNELS)],
    }


def interaction(interaction_id, token, server, player):
    return {
        "id": str(interaction_id),
        "token": token,
        "version": 1,
        "application_id": str(BOT_ID),
        "guild_id": str(server),
        "guild": {"id": str(server), "locale": "en-US", "features": []},
        "channel_id": str(channel_id(server)),
        "channel": _channel(server, 0),
        "member": _member(player) | {"permissions": _PERMISSIONS},
        "app_permissions": _PERMISSIONS,
        "attachment_size_limit": MAX_UPLOAD,
        "authorizing_integration_owners": {"0": str(server)},
        "context": 0,
        "locale": "en-US",
        "entitlements": [],
    }


def message(message_id, channel, flags, components):
    return {
        "id": str(message_id),
        "channel_id": str(channel),
        "type": 20,
        "author": user(BOT_ID),
        "flags": flags,
        "components": components,
        "content": "",
        "timestamp": WHEN,
        "edited_timestamp": WHEN,
        **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
        **dict.fromkeys(("pinned", "tts", "mention_everyone"), False),
    }


def option(name, value):
    return {"name": name, "value": value, "type": {str: 3, int: 4, bool: 5}[type(value)]}


def _member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": WHEN, "deaf": False, "mute": False, "flags": 0}


def _role(role_id, position):
    return {"id": str(role_id), "name": f"role {position}", "position": position, "permissions": _PERMISSIONS}


def _channel(server, position):
    return {
        "id": str(channel_id(server) + position),
        "type": 0,
        "name": f"channel-{position}",
        "position": position,
        "permission_overwrites": [{"id": str(server), "type": 0, "allow": _PERMISSIONS, "deny": "0"}],
    }
