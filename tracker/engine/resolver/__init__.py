"""Runs rule files: their triggers, steps, tables, wounds and formulas."""
