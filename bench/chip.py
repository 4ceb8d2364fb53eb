"""Start-up, key-to-pixel time and heap on the emulated RP2040, with no camera."""

from bench._history import with_history
from pairadice.virtual.chip.board import Chip, flashed_disk
from pairadice.virtual.chip.heap import KB, heap_in_use, with_heap_probe

ROLLS = [(2, 4, 1), (6, 6, 6), (3, 6, 3), (5, 5, 3), (4, 1, 4), (4, 5, 6)]


def measure(stored_rolls: int) -> None:
    disk = flashed_disk()
    chip = Chip(with_heap_probe(with_history(disk, stored_rolls) if stored_rolls else disk))
    # The keys are sampled from before the first screen is drawn, so this bounds their start.
    chip.wait_until(lambda: chip.oled.lit, 3000, step_ms=1)
    ready_ms = chip.now_ms
    chip.wait(100)
    delays_ms = []
    for place, (first, second, third) in enumerate(ROLLS):
        chip.press(first, second)
        chip.wait(0.37 * place)  # to meet the sampling and the main loop at different phases
        pressed_ms = chip.now_ms
        chip.press(third)
        delays_ms.append(chip.oled_wire.last_data_ns / 1e6 - pressed_ms)
        chip.wait(1200 if place % 3 == 2 else 0)  # so that each save is over before the next measurement
    print(f"{stored_rolls:,} stored rolls (emulated, 125 MHz, I2C at 400 kHz)")
    print(f"  reset to keys accepted    {ready_ms:6.0f} ms  (at most 1,000)")
    print(f"  third key to last byte    {max(delays_ms):6.1f} ms  (at most 35; worst of {len(ROLLS)})")
    print(f"  heap in use               {heap_in_use(chip) / KB:6.1f} KB  (at most 40)", flush=True)


def main() -> None:
    measure(0)
    measure(100_000)
