rules:
  unpinned-uses:
    config:
      policies:
        # The examples name this action by its major tag; its owner is a placeholder.
        OWNER/backport: ref-pin
        "*": hash-pin
