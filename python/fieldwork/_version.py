"""The version of the C library that this package speaks to."""

VERSION = "0.1.0"
