"""The answers of the reading commands, for a program and for a person."""
