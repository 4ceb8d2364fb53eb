"""Reads the dice in a frame, or says why it will not. docs/camera.md explains the method."""

from reader.vision.faces import FaceFinder
from reader.vision.frame import HEIGHT, WIDTH, smooth
from reader.vision.lighting import Lighting
from reader.vision.network import working_memory
from reader.vision.pips import Pips
from reader.vision.verdict import verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.vision.faces import Face


class Reading:
    """Either `faces`, ascending, or a `reason`. `dice` is what was seen, for marking up a picture."""

    def __init__(self, reason: "str | None", dice: "list[Face]") -> None:
        self.faces = None if reason else tuple(sorted(die.value for die in dice))
        self.reason = reason
        self.dice = dice


class Recogniser:
    def __init__(self) -> None:
        memory, patch = working_memory(), bytearray(24 * 10)
        self._lighting = Lighting()
        self.pips = Pips(memory, patch)
        self._faces = FaceFinder(memory, patch)

    def read(self, frame: bytearray, dice: int) -> Reading:
        """Blurs `frame` a little in place, so each capture is to be read once."""
        if len(frame) != WIDTH * HEIGHT:
            raise ValueError("a frame is 320x240 bytes")
        smooth(frame)
        self._lighting.measure(frame)
        self.pips.find(frame, self._lighting)
        faces = self._faces.find(frame, self.pips, dice)
        return Reading(*verdict(faces, dice, self._lighting))
