"""The one reader of the chapters: their text with its places, Pandoc's tree, the blocks."""
