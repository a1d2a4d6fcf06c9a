import pytest

from srlbook.experiments.benchmark.meter import usage_of


def test_a_command_is_measured_apart_from_its_caller():
    busy = "import time\nheld = b'x' * 2**27\nwhile time.process_time() < 0.3: pass"
    used, idle = usage_of("-c", busy), usage_of("-c", "import time; time.sleep(0.2)")
    assert used.megabytes - idle.megabytes == pytest.approx(128, abs=15)
    assert used.seconds > idle.seconds


def test_a_command_that_fails_is_not_a_measurement():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        usage_of("-c", "1 / 0")
