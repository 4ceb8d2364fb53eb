"""Seeded pictures of dice in a clear cube, as the camera would see them."""
