"""The dice reader: keys or camera, sorted faces, table, game, screen, then storage."""
