"""Powers that an operator lends to a seat."""
