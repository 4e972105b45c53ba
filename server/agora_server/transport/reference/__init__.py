"""The readable reference at `/docs`, rendered from the spec."""
