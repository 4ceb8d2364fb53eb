# pairadice starts here. `pairadice flash` knows this file by these first words.
from reader import frame  # noqa: F401 - first, while the heap still has 75 KB in one piece
from reader.start import run

run()
