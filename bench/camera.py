"""Rest-to-result time and heap on the emulated RP2040, with a camera, a long history and a Pico W's heap."""

from statistics import median

from bench._history import with_history
from pairadice.device.log import read_log
from pairadice.virtual.chip.board import Chip, flashed_disk
from pairadice.virtual.chip.heap import KB, PICO_W_BYTES, heap_in_use, with_heap_probe
from pairadice.virtual.cube import CHIP_START_MS, Cube

ROLLS = [(1, 2, 4), (3, 5, 5), (2, 6, 6), (1, 3, 4), (4, 5, 6)]
MOVE_MS = 1900  # a quick player's move, during which the roll is saved


def time_to_result_ms(chip: Chip) -> float:
    rest_ms, before = chip.now_ms, chip.screen()
    chip.wait_until(lambda: chip.screen() != before, 3000)
    chip.wait(30)
    return chip.oled_wire.last_data_ns / 1e6 - rest_ms


def main() -> None:
    chip = Chip(with_heap_probe(with_history(flashed_disk(), 100_000), PICO_W_BYTES))
    chip.camera.plugged = True
    cube = Cube(chip, seed=3)
    cube.lay((3, 5, 6))
    chip.wait(CHIP_START_MS)
    delays_ms, heaps = [], []
    for place, faces in enumerate(ROLLS):
        cube.rattle()
        chip.wait(21 * place)  # to come to rest at different points in a frame
        cube.lay(faces)
        delays_ms.append(time_to_result_ms(chip))
        heaps.append(heap_in_use(chip))
        print(f"{faces}: {delays_ms[-1]:.0f} ms, {heaps[-1] / KB:.1f} KB", flush=True)
        chip.wait(MOVE_MS)
    read = [roll.faces for roll in read_log(chip.disk()).rolls[100_000:]]
    right = sum(faces == rolled for faces, rolled in zip(read, ROLLS, strict=False))
    print(f"100,000 stored rolls, heap limited to {PICO_W_BYTES // KB} KB (emulated chip, rendered cube)")
    print(f"  rolls read and saved        {right} of {len(ROLLS)}")
    print(f"  rest to result, median      {median(delays_ms):.0f} ms  (at most 900)")
    print(f"  rest to result, worst       {max(delays_ms):.0f} ms")
    print(f"  heap in use between reads   {max(heaps) / KB:.1f} KB")
