"""Pure functions that both ends of the protocol need."""
