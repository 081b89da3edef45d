"""What each order does: one file for each family of commands."""
