"""Every query, behind one object."""

from bot.storage.database import Database
from bot.storage.deals import DealStore
from bot.storage.entries import EntryStore
from bot.storage.facts import FactStore
from bot.storage.games import GameStore
from bot.storage.outages import OutageStore
from bot.storage.outbox import OutboxStore
from bot.storage.players import PlayerStore
from bot.storage.reminders import ReminderStore
from bot.storage.results import ResultStore
from bot.storage.roles import RoleStore
from bot.storage.same_cards import SameCardsStore
from bot.storage.servers import ServerStore
from bot.storage.tries import TryStore


class Store:
    def __init__(self, url: str) -> None:
        self.database = Database(url)
        self.deals = DealStore(self.database)
        self.facts = FactStore(self.database)
        self.games = GameStore(self.database)
        self.players = PlayerStore(self.database)
        self.outbox = OutboxStore(self.database)
        self.reminders = ReminderStore(self.database)
        self.roles = RoleStore(self.database)
        self.entries = EntryStore(self.database)
        self.same_cards = SameCardsStore(self.database)
        self.outages = OutageStore(self.database)
        self.apply = self.database.apply
        self.results = ResultStore(self.database)
        self.servers = ServerStore(self.database)
        self.tries = TryStore(self.database)
