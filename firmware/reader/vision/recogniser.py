"""Reads the dice in a frame, or says why it will not. docs/camera.md explains the method."""

from micropython import const

from reader.vision.candidates import find_candidates
from reader.vision.faces import FaceJudge
from reader.vision.frame import HEIGHT, WIDTH, smooth
from reader.vision.lighting import Lighting
from reader.vision.network import Network
from reader.vision.outline import QUALITY, RECORD
from reader.vision.pips import Pips
from reader.vision.verdict import CERTAIN, is_of_interest, verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    import micropython

    from reader.viper import ptr16
    from reader.vision.faces import Face

_MAX_JUDGED = const(80)  # bounds the time of a read


class Reading:
    """Either `faces`, ascending, or a `reason`. `dice` is what was seen, for marking up a picture."""

    def __init__(self, reason: "str | None", dice: "list[Face]") -> None:
        self.faces = None if reason else tuple(sorted(die.value for die in dice))
        self.reason = reason
        self.dice = dice


class Recogniser:
    def __init__(self) -> None:
        network = Network()
        self._lighting = Lighting()
        self.pips = Pips(network)
        self._judge = FaceJudge(network, self.pips)

    def read(self, frame: bytearray, dice: int) -> Reading:
        """Blurs `frame` a little in place, so each capture is to be read once."""
        if len(frame) != WIDTH * HEIGHT:
            raise ValueError("a frame is 320x240 bytes")
        smooth(frame)
        self._lighting.measure(frame)
        self.pips.find(frame, self._lighting)
        return Reading(*verdict(self._find_faces(frame), dice, self.pips, self._lighting))

    def _find_faces(self, frame: bytearray) -> "list[Face]":
        faces = []
        records = self.pips.records
        taken = bytearray(self.pips.count)
        judged = 0
        for candidate in find_candidates(self.pips):
            if taken[candidate & 63] or taken[candidate >> 6 & 63]:
                continue
            judged += 1
            if judged > _MAX_JUDGED:
                break
            face = self._judge.judge(frame, candidate)
            if is_of_interest(face):
                faces.append(face)
            if face.odds >= CERTAIN:
                x, y, reach = face.x, face.y, face.reach**2
                for index in range(len(taken)):
                    if (records[index * RECORD] - x) ** 2 + (records[index * RECORD + 1] - y) ** 2 < reach:
                        taken[index] = 1
        return faces
