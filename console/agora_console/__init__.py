"""The console: the hub in a browser, as one more face on the SDK."""
