"""The screens, each a small state machine."""
