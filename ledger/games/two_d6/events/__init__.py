"""The 2d6 game's events. Their topics and fields are the stored format."""
