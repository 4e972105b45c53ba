"""Ratings of messages, votes on colleagues, and the boards that sum them."""
