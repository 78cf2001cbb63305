"""A campaign told as a story, in Markdown or HTML."""
