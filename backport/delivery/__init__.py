"""From a pick to an open pull request."""
