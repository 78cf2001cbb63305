"""The ways in: the command line, the shell and the web table."""

import gc

# Importing the program makes many objects and no garbage. `main` lowers this again.
gc.set_threshold(500_000)
