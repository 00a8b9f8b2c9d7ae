"""What all of play stands on: the clock, the calendar, refusals and the worker."""
