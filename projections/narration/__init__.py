"""Events and sums in words, before they meet a terminal or a page."""
