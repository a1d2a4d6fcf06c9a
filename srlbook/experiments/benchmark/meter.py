"""What labelling costs in CPU time and memory."""

import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

# A child starts with its parent's peak memory, so a small process stands between.
_METER = """
import os, resource, subprocess, sys
threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, env=os.environ | threads, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
unit = 2**20 if sys.platform == "darwin" else 2**10
print(used.ru_utime + used.ru_stime, used.ru_maxrss / unit)
"""


class Usage(NamedTuple):
    """CPU time, and the peak of resident memory."""

    seconds: float
    megabytes: float


def usage_of(*arguments: object) -> Usage:
    """What a new Python process with these arguments takes, on one thread."""
    command = [sys.executable, "-c", _METER, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return Usage(*map(float, done.stdout.split()))


def cpu_seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The least CPU time that the call takes."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def write_long_text(path: Path, sentences: Sequence[str], words: int) -> Path:
    """A file of that many words: the sentences over and over, five to a paragraph.

    Each round spells the names anew, so that the vocabulary grows as that of real text does.
    """
    with path.open("w", encoding="utf-8") as stream:
        for number in count():
            lap, place = divmod(number, len(sentences))
            ending = "".join("aeiourstln"[int(digit)] for digit in str(lap)) if lap else ""
            text = re.sub(r"(?<= )[A-Z]\w{3,}", rf"\g<0>{ending}", sentences[place])
            stream.write(text + ("\n\n" if number % 5 == 4 else " "))
            if (words := words - len(text.split())) <= 0:
                break
    return path
