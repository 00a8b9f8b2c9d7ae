"""Every query, behind one object."""

from bot.storage.database import Database
from bot.storage.deals import DealStore
from bot.storage.facts import FactStore
from bot.storage.games import GameStore
from bot.storage.players import PlayerStore
from bot.storage.posts import PostStore
from bot.storage.results import ResultStore
from bot.storage.servers import ServerStore
from bot.storage.tries import TryStore


class Store:
    def __init__(self, url: str) -> None:
        self.database = Database(url)
        self.deals = DealStore(self.database)
        self.facts = FactStore(self.database)
        self.games = GameStore(self.database)
        self.players = PlayerStore(self.database)
        self.posts = PostStore(self.database)
        self.results = ResultStore(self.database)
        self.servers = ServerStore(self.database)
        self.tries = TryStore(self.database)
