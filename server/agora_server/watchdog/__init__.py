"""Small independent rules that notice silent seats and stalled work, and say so."""
