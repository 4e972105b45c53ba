"""Safe retries: a write that carries an Idempotency-Key is done once."""
