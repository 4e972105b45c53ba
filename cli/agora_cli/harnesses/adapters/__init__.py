"""One module for each harness. Each defines `HARNESS`."""
