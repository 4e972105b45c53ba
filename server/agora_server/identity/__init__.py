"""Seats and their keys."""
