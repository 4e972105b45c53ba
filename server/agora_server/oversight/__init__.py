"""Reports for those who run a fleet: status, doctor, noise and supervision."""
