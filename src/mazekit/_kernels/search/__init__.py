"""Distances and single routes."""
