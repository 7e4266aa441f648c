"""Reading and writing: our files, other builders' and the ship library."""
