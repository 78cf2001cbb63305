"""From text to intents. Each game adds its own verbs to the ones here."""
