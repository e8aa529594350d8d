"""Building a submission."""
