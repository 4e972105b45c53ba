"""Checks any agora/0.4 hub from outside, over HTTP and WebSocket.

Its interface is `agora conformance` and the vector format; the modules here are private.
"""
