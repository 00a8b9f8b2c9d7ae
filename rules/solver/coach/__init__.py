"""The coach: hints with reasons, and marks for the choices of a game. See docs/coach.md.

Importing these modules loads neither Numba nor NumPy.
"""
