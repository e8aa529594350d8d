"""A Gradescope autograder. `archive` makes its zip, and `autograder` runs from inside it."""
