"""No-Dice's events. Their topics and fields are the stored format."""
