"""A session in about a page. `session.recap_of` makes it, and `parts` says what it is made of."""
