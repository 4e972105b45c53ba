"""`agora conformance`."""
