"""Takes a past hit back, and lets later turns stand."""
