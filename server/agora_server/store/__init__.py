"""Each channel's keyed JSON values, and the keys that the hub gives a meaning."""
