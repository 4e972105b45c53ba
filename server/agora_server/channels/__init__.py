"""Rooms, direct channels, and who is in them."""
