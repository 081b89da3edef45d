"""From a rule file's TOML to the model."""
