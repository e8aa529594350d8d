"""A class's grades, as web pages."""
