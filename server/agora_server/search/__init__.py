"""Search by words over the log, the store, files and seats."""
