"""The private Postgres, which starts itself when no LEDGER_DATABASE_URL is set."""
