"""Exact odds, by walking every answer of the resolver."""
