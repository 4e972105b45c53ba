"""One module for each screen: its pages, which only read, and its actions."""
