"""What may come next in a line of the notation, for any keyboard and any viewer."""
