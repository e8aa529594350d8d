"""Turning a source file, a folder or a command into a program."""
