"""The programs, libraries and disk space that the other steps work with."""
