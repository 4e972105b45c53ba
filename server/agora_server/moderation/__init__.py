"""Pausing the hub, and kicking or banning seats."""
