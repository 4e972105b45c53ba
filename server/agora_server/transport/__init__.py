"""HTTP and WebSocket. Nothing outside this package knows Falcon or a status code."""
