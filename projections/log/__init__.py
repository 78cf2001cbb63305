"""Finding entries in the session log, and placing each in its session and Round."""
