"""The structure of a text: its plain lines, headings, tables and rooms."""
