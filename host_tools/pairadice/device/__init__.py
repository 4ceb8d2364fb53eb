"""Flashing and talking to a board."""
