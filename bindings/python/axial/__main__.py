"""`python -m axial` is the `axial` command."""

import sys

from axial._command import main

sys.exit(main())
