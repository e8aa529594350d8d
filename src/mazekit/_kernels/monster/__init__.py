"""Scoring every cell for one more monster."""
