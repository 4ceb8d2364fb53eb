"""A heap too small for the vision and a save at once, as a Pico W's can be."""

SHORT_OF_MEMORY = b"""
import gc, sys, time
from reader.storage.history import History

save_step = History.save_step

def save_if_there_is_room(history):
    if "reader.camera.sight" in sys.modules:
        time.sleep_ms(300)  # failing takes long enough for the next frame to arrive
        raise MemoryError
    save_step(history)

History.save_step = save_if_there_is_room
gc.mem_free = lambda: 0
from reader.start import run
run()
"""


def test_the_vision_makes_way_for_each_save_and_comes_back(bench, start, rolls):
    disk = bench.disk()
    disk.write("/main.py", SHORT_OF_MEMORY)
    bench.load_image(disk.image)
    cube = start()
    cube.shake((1, 2, 4))
    assert rolls() == ["124c"]
    cube.shake((3, 3, 6))
    assert rolls() == ["124c", "336c"]
