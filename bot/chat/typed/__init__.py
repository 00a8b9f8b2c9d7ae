"""Reading what people type: moves, dates and deals."""
