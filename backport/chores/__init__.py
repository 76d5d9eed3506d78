"""Small jobs beside the main one, one a file."""
