"""Judging other people's programs."""
