"""The TOML log, its lock and recovery, replay with undo, and the saves folder."""
