"""Distance maps, single shortest paths and connected components."""
