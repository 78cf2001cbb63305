"""Who may sit at a campaign's live table. None of this is in the chain, or in an export."""
