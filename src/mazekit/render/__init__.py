"""Pictures of mazes and results.

An overlay makes a `Scene`, which is plain data. `terminal` prints one. `layout` turns one into
shapes on a sheet, which `raster` and `svg` draw.
"""
