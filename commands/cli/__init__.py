"""The commands of the `ledger` program."""
