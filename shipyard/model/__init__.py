"""The documents that players write, and the edits on them."""
