"""How a message becomes a turn: the listener, the hooks and the driver."""
