"""Trains the recogniser's three small networks, on rendered pictures alone: `python -m training`."""
