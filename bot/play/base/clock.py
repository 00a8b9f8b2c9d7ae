"""The time comes from one injected clock, so that tests and the demo can move it."""

from collections.abc import Callable
from datetime import datetime

Clock = Callable[[], datetime]
