"""The renderers of the document model: terminal, JSON, Markdown and HTML."""
