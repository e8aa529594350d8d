"""Reading and writing mazes. `registry` lists the formats, and says how to add one."""
