"""A hub on PostgreSQL, which any number of processes may serve. Only `address` needs no extra."""
