"""Works out which commits a pull request landed."""
