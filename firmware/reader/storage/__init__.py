"""What outlasts a restart. The formats are in docs/formats.md."""
