"""Pure logic with no I/O. The host imports these modules too."""
