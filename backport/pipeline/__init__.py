"""The main job. `run.py` lists its steps in order."""
