"""The live table over HTTP: the API, its event stream, and the pages."""
