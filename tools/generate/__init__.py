"""Turns `spec/` into `openapi.json` and `generated/`. Run it with `nox -s generate`."""
