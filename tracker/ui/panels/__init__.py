"""Parts of the screen, each a function from state and a size to lines."""
