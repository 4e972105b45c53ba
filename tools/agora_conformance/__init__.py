"""Checks any agora/0.4 hub from outside."""
