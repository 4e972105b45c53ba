"""Written summaries, from a model endpoint that the user chooses."""
