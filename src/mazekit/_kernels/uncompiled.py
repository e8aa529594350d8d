"""What stands in for Cython where it is not installed."""

from contextlib import nullcontext

nogil = nullcontext()
