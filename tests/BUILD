# Makes defs.bzl loadable.
