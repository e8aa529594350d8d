"""Turning numbers into text and colours."""
