"""What the tests of every package share: a real hub, checked against the spec."""
