"""Each game's own completion and forms."""
