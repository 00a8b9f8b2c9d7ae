"""How a practice game reads."""

from bot.chat.views.modes import MODE_VIEWS, ModeView
from bot.play.practice.practice import PracticeMode

MODE_VIEWS[PracticeMode.key] = ModeView()
