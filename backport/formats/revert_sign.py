"""Words that suggest a revert. Idle events import this, so it imports none of our records."""

import re

# Reading a pull request's commits for "This reverts commit" costs a request, so it needs a sign.
REVERT_SIGN = re.compile(r"revert|reapply|\bundo|\broll.?back|\bback.?out", re.IGNORECASE)
