"""The answers of the reading commands, as JSON and as lines of text."""
