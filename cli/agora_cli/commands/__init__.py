"""The verbs that ask a hub something and end."""
