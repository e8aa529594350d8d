"""Searches that report each step, for watching. They are plain Python, and not built for speed."""
