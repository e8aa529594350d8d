"""The inner loops of the `lazy` explorer."""
