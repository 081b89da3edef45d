"""The GM's command language: parsing, targets, completion and help."""
