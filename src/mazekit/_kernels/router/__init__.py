"""The preprocessing and the queries of `Router`."""
