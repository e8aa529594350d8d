"""Distances and shortest routes. Only walls block the way: treasure and monsters are floor here."""
