"""Help with entering a line: completion and forms."""
