"""A campaign's events as one file. The manual's format page specifies it."""
