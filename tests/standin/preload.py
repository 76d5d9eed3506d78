"""What the fork server does once, so that no run has to."""

import gc
import importlib
import pkgutil
import sys

import backport

sys.dont_write_bytecode = False  # the next server then need not compile the package again
for module in pkgutil.walk_packages(backport.__path__, "backport."):
    importlib.import_module(module.name)
# Libraries import these at their first use.
for name in ("encodings.idna", "netrc", "pkgutil", "runpy", "tests.standin.forked"):
    importlib.import_module(name)
gc.freeze()  # a collection in a fork would touch, and so copy, every page
