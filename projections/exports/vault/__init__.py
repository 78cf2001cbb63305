"""A campaign as linked Markdown pages, which open as an Obsidian vault."""
