"""The shell: many lines and commands, on one connection."""
