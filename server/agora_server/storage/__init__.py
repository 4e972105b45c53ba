"""SQLite: the file, its format, and the threads that run transactions."""
