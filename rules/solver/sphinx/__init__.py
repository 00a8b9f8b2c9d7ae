"""The Sphinx: a strong player that knows all but the order of the face-down stock. See docs/sphinx.md.

`view`, `advice` and `rival` load neither Numba nor NumPy until they are called. The other modules load both.
"""
