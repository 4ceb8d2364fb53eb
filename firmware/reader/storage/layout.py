"""Where things are on the board. The host tools read this too."""

TABLES = "/tables"
HOUSE = "/house"
DATA = "/data"
SETTINGS = "/data/settings.json"
HEAD = "/data/head"
SEGMENTS = "/data/rolls"
CRASH = "/data/crash.txt"
