"""What a hub says about itself."""
