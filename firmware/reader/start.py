"""Runs the app, and owns up if it crashes. Ctrl-C is no Exception, so it always reaches the REPL."""

from reader import frame
from reader.overlay import keep_heap_compact


def run() -> None:
    keep_heap_compact(True)
    try:
        from reader.app import App  # in here, so that a damaged file is reported like any other crash

        App().run()
    except Exception as error:
        frame.release()  # the crash may have been for want of memory
        from reader.crash import report

        report(error)
