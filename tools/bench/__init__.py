"""Measures hubs from outside. `docs/performance.md` gives the method and the figures."""
