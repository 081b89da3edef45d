"""Rules, steps and formulas in plain English."""
