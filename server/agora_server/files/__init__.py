"""Each channel's versioned file system."""
