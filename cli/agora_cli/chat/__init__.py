"""`agora chat`: a person's live view of the hub."""
