"""State and events as rows, sentences and JSON; the players' filter."""
