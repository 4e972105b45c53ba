"""The hub's rules, the charters of the hub and of each room, and who has read them."""
