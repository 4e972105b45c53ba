"""The hub. `docs/architecture.md` describes its parts and a request's path through them."""
