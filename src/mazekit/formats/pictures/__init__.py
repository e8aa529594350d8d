"""What the formats `image` and `drawing` share. Pillow does all the work on pixels.

A mask is an image of mode "L" that holds only 0 and 255.
"""
