"""Programs for those who work on the ledger. They are not installed with it."""
