"""Summaries for seats: digest, board, desk, work and activity, and the indexes behind them."""
