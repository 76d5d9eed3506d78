"""Does this branch have this change, and how do we know?"""
