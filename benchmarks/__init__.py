"""Speed beside a peer, and a replay of real backports."""
