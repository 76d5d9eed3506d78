"""An event in, requests for the main job out."""
