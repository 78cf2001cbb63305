"""Proof that the record is what the ledger wrote."""
