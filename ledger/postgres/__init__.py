"""Reaching Postgres, and the private one that starts itself when no URL is set."""
