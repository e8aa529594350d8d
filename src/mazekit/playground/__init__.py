"""The playground of `mazekit play`: the player with an editor, and a server that answers it."""
