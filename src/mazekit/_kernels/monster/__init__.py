"""The linear method for one more monster. docs/algorithms.md explains it and draws its terms."""
