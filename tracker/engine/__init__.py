"""Deciding: orders, rules and answers become events."""
