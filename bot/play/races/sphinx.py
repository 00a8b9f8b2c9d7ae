"""The Sphinx as a rival. It plays blind when the cards are dealt, and is shown at a person's pace."""

import json
import random
from datetime import datetime, timedelta

from bot.play.game.game import Game
from bot.play.races.scoring import progress_of
from bot.storage.races.records import RaceDeal, Run
from rules.moves import Line
from rules.solver.sphinx.rival import Strength

# The mean seconds over a move where there is a choice. A move without one takes a third as long.
_THINKING = {Strength.GENTLE: 7.0, Strength.KEEN: 5.5, Strength.MASTER: 4.5}
_FIRST_LOOK = 5.0


def paced(game: Game, moves: Line, strength: Strength, seed: int) -> str:
    """Play `moves` in the unplayed `game` at a person's pace, and return a deal's `sphinx_steps`.

    That is a JSON list of each change in progress, with the second at which it happens.
    """
    chance, seconds = random.Random(seed), _FIRST_LOOK
    steps = [(0.0, progress_of(game))]
    for move in moves:
        share = 1 if len(game.position.legal_moves()) > 1 else 1 / 3
        seconds += _THINKING[strength] * share * chance.uniform(0.5, 1.5)
        game = game.after(move)
        if (progress := progress_of(game)) != steps[-1][1]:
            steps.append((round(seconds, 1), progress))
    return json.dumps(steps)


def run_until(run: Run, deal: RaceDeal, until: datetime) -> datetime | None:
    """Bring the Sphinx's run up to a moment, and return when it next changes."""
    for seconds, progress in json.loads(deal.sphinx_steps):
        if (at := run.started_at + timedelta(seconds=seconds)) > until:
            return at
        run.moved_at = at
        run.finished, run.cleared, run.stars, run.points = progress
    return None
