"""The command line. `hw19`, `streams` and `source` use the standard library alone."""
