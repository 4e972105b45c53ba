"""What is not in the database: events after a commit, and who is waiting for them."""
