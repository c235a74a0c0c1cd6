"""The commands that write into a book's folder: `init`, `new` and `upgrade`."""
