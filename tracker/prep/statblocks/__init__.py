"""Stat blocks, as modules, bestiaries and blogs print them."""
