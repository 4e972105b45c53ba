"""What every screen stands on: who may come in, what they typed, and how a page is drawn."""
