"""Likely mistakes: what can be played, but hardly as its author meant. None of them stops a file from loading."""
