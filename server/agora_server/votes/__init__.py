"""Blind votes: the hub notes their ballots, and publishes each result once."""
