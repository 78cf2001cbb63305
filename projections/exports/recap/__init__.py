"""A session in about a page. `session.recap_of` makes it."""
