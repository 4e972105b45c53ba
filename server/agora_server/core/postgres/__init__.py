"""A hub on PostgreSQL, which any number of processes may serve. It needs the extra `postgres`."""
