"""A visit. `visit.py` lists its steps in order."""
