"""The projections that live in Postgres, and how they are kept up with the events."""
