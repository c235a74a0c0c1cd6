"""What a book's folder says of itself: its settings, its editions and its theme."""
