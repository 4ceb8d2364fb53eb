"""Saves a traceback, says so on the screen, and restarts at the next key."""

import io
import sys
from time import sleep_ms

from reader.display import Display
from reader.drivers.keys import Keys
from reader.drivers.onboard import CRASH_BLINKS, restart
from reader.screens.message import draw_message
from reader.storage import files
from reader.storage.layout import CRASH
from reader.storage.settings import Settings


def report(error: Exception) -> None:
    traceback = io.StringIO()
    sys.print_exception(error, traceback)  # type: ignore[attr-defined]
    advice = "For the details, run pairadice doctor."
    try:
        files.replace(CRASH, traceback.getvalue().encode())
    except OSError:
        advice = "There was no room to save the details."
    display = Display(Settings())
    text = "%s\n%s\nAny key restarts." % (type(error).__name__, advice)
    draw_message(display.canvas, "Sorry, a crash", text)
    display.show()
    keys = Keys()
    try:
        while not keys.presses():
            display.step(CRASH_BLINKS)
            sleep_ms(10)
    finally:
        keys.close()
    sleep_ms(200)  # a key still held at start-up would begin the self-test
    restart()
