"""What the container runs."""

import os
import sys

if __name__ == "__main__":
    # Python runs isolated, so that no file in the workspace can stand in for a module.
    sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
    from backport.action.main import main

    # All is written and cleaned up by now. Tearing the interpreter down would add a tenth.
    os._exit(main())
