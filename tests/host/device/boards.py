"""The simulator, in the place of a board on a USB port."""

from pairadice.device.connection import BoardError
from pairadice.device.events import events
from pairadice.device.identity import Identity
from pairadice.device.transport import Silence

PICO = Identity("micropython", "rp2", (1, 25, 0), "Raspberry Pi Pico with RP2040", 0x1306)


class SimulatedLine:
    device_name = "the simulator"

    def __init__(self, sim):
        self._sim, self._heard = sim, ""

    def send(self, data):
        self._heard += self._sim.usb(data.decode())

    def listen(self, seconds):
        self._sim.wait(seconds * 1000)
        heard, self._heard = self._heard + self._sim.usb(), ""
        return heard.encode()


class SimulatedBoard:
    """Stands in for a Connection. The emulated chip's tests use the real one."""

    identity = PICO

    def __init__(self, sim):
        self._sim = sim
        sim.run("pass")
        self._disk = sim.disk()
        self._stopped = True

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self._stopped:
            self.restart()

    def __getattr__(self, file_method):
        return getattr(self._disk, file_method)

    def restart(self):
        self._sim.power_off()
        self._sim.load_image(self._disk.image)
        self._sim.power_on()
        self._stopped = False

    def answers(self):
        try:
            return bool(next(events(SimulatedLine(self._sim), 2)))
        except Silence:
            return False

    def run_alone(self, code):
        output = self._sim.run(code)
        if output.endswith(">>> "):
            raise BoardError(output.removesuffix(">>> "))
        return output
