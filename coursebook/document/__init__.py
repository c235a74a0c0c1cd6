"""A chapter with its results, numbers and references, as each audience may see it."""
