"""Who is reachable."""
