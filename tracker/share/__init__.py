"""The players' page, served to their phones from inside the app."""
