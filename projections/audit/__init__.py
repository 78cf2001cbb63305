"""Verifying, rebuilding and importing campaigns."""
