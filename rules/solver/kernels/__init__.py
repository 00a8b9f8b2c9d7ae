"""The compiled half of the solver. Import it inside functions only: it loads Numba and NumPy."""
