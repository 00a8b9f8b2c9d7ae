"""The Sphinx's strength, and its deals as other players find them. See docs/sphinx.md."""
