"""The log of each channel: posting to it, reading it, and taking messages back."""
