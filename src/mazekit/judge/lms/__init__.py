"""Learning management systems: a class's download from one, and the gradebook that goes back."""
