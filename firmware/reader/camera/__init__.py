"""Brings the camera up and watches the cube. A keys-only build loads none of it."""
