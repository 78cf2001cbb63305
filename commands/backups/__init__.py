"""Backups: where they are, when one is due, and writing, pruning and restoring them."""
