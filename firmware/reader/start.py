"""Runs the app, and owns up if it crashes. Ctrl-C is no Exception, so it always reaches the REPL."""

import gc

from reader import frame

_GARBAGE_BYTES = 14_000  # as overlay.keep_heap_compact does, but coarser, for a quick start


def run() -> None:
    gc.threshold(_GARBAGE_BYTES)
    try:
        from reader.app import App  # in here, so that a damaged file is reported like any other crash

        App().run()
    except Exception as error:
        frame.release()  # the crash may have been for want of memory
        from reader.crash import report

        report(error)
