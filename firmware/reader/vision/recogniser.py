"""Reads the dice in a frame, or says why it will not. docs/camera.md explains the method."""

from micropython import const

from reader.vision.candidates import CandidateFinder, ends
from reader.vision.faces import FaceJudge
from reader.vision.frame import HEIGHT, WIDTH, smooth
from reader.vision.lighting import Lighting
from reader.vision.network import Network
from reader.vision.pips import PipFinder
from reader.vision.verdict import CERTAIN, is_of_interest, verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from reader.vision.faces import Face
    from reader.vision.pips import Pip

_MAX_JUDGED = const(90)  # bounds the time of a read


class Reading:
    """Either `faces`, ascending, or a `reason`. `pips` and `dice` say what was seen, for marking a picture."""

    def __init__(self, reason: "str | None", pips: "list[Pip]", dice: "list[Face]") -> None:
        self.faces = None if reason else tuple(sorted(die.value for die in dice))
        self.reason = reason
        self.pips = pips
        self.dice = dice


class Recogniser:
    def __init__(self) -> None:
        network = Network()
        self._lighting = Lighting()
        self._pips = PipFinder(network)
        self._candidates = CandidateFinder()
        self._judge = FaceJudge(network)

    def read(self, frame: bytearray, dice: int) -> Reading:
        """Blurs `frame` a little in place, so each capture is to be read once."""
        if len(frame) != WIDTH * HEIGHT:
            raise ValueError("a frame is 320x240 bytes")
        smooth(frame, 0x7F7F)
        self._lighting.measure(frame)
        pips = self._pips.find(frame, self._lighting)
        reason, seen = verdict(self._find_faces(frame, pips), dice, pips, self._lighting)
        return Reading(reason, pips, seen)

    def _find_faces(self, frame: bytearray, pips: "list[Pip]") -> "list[Face]":
        faces = []
        taken = bytearray(len(pips))
        judged = 0
        for candidate in self._candidates.find(pips):
            first, second = ends(candidate)
            if taken[first] or taken[second]:
                continue
            judged += 1
            if judged > _MAX_JUDGED:
                break
            face = self._judge.judge(frame, self._lighting, pips, candidate)
            if is_of_interest(face):
                faces.append(face)
            if face.odds >= CERTAIN:
                for index, pip in enumerate(pips):
                    if face.covers(pip.x, pip.y):
                        taken[index] = 1
        return faces
