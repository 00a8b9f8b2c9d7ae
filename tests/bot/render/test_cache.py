from types import SimpleNamespace

from bot.render.cache import Cache


def test_a_full_cache_drops_what_was_used_longest_ago():
    cache, made = Cache(budget=100), []

    def use(key):
        cache.get(key, lambda: made.append(key) or SimpleNamespace(weight=40))

    for key in "abacab":
        use(key)
    assert made == list("abcb")
