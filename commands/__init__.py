"""The ways in: the command line, the shell and the web table."""
