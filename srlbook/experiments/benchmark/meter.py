"""What a call or a command costs in CPU time and memory."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Usage(NamedTuple):
    """CPU time, and the peak of resident memory."""

    seconds: float
    megabytes: float


def usage_of(*arguments: object) -> Usage:
    """What a new Python process with these arguments takes, with its children, on one thread.

    It is looked at a hundred times a second, so a shorter peak can be missed.
    """
    command, seconds, peak = [sys.executable, *map(str, arguments)], dict[int, float](), 0
    with TemporaryFile() as log:
        process = psutil.Popen(
            command, stdout=subprocess.DEVNULL, stderr=log, env=os.environ | _ONE_THREAD
        )
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                seconds |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.01)
        if process.returncode:
            log.seek(0)
            raise RuntimeError(f"{' '.join(command)} failed: {log.read().decode(errors='replace')}")
    return Usage(sum(seconds.values()), peak / 2**20)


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
