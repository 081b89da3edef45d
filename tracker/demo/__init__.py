"""Sample fights in progress, each a script of commands named after its rule set."""
