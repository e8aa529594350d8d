"""Programs that are copied into a package. Each stands alone, on Python 3.9."""
