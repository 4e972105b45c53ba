"""The verbs that own the hub's process or its database file."""
