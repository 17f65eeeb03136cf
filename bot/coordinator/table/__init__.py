"""One game in one channel: its moves, its saves and its timer."""
