"""Tells a person who is away what has come to need them."""
