"""The glossary as frozen records."""
