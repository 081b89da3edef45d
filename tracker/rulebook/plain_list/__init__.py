"""A GM's own wound table, as it was typed or saved, read as a rule set.

`reading` takes a text through these in turn:

    cells      text or a sheet, as lines of cells without markup
    layouts    those lines, rearranged to one entry a line
    entries    the lists among them, each entry with its `numbers` and its wrapped lines
    choosing   the lists that are wound tables
    dice       what each is rolled with
    meaning    what each entry is called and does, by the words in `vocabulary`

`as_rules` then makes the result a rule file, and `account` tells the GM how it was read.
"""
