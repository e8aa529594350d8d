"""Distances and shortest routes. Only walls block the way: treasure and monsters are floor here."""

from mazekit.search.distance_map import distances
from mazekit.search.route import Route
from mazekit.search.router import Router
from mazekit.search.shortest import ALGORITHMS, shortest_path
