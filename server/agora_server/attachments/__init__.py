"""Immutable files that posts refer to."""
