"""Importing an archive: storing it, projecting it, and proving that it can be read."""
