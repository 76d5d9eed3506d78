"""One flow a file: each reads like the list of its steps."""
