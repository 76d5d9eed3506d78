"""A stand-in GitHub on loopback: real git over HTTP, and the API that we use."""
