"""A campaign's history as a file, for one viewer."""
