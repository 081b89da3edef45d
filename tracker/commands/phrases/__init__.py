"""The GM's own words, read as commands. Nothing here is imported until a line is neither a command nor a short form.

A line becomes `terms`, each with the roles that the `vocabulary` gives it, or with whom it names (`naming`). A `clause`
says who, what and how much. Each of the `meanings` fits a clause only if it can use every term, and `newcomers` fits a
line that adds someone. `reading` takes the one command that fits; for anything else, `guesses` finds a line to offer.
"""
