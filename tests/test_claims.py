import numpy as np
import pandas as pd
import pytest

from srlbook.report.claims import verdict
from srlbook.report.comparison import accuracy, accuracy_gain, beside


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ({"ours": 81.0, "published": 81.4, "tolerance": 0.5}, "reproduced"),
        ({"ours": 81.0, "published": 82.0, "interval": (80, 82.1)}, "within noise"),
        ({"ours": 47.3, "published": 50.1, "tolerance": 0.5}, "not reproduced"),
        ({"ours": 0.0, "published": 0.01, "tolerance": 0.01}, "not reproduced"),
        ({"ours": 0.4, "interval": (0.1, 0.6)}, "reproduced"),
        ({"ours": 0.4, "interval": (-0.1, 0.9)}, "within noise"),
        ({"ours": -0.4, "interval": (-0.9, -0.1)}, "not reproduced"),
        ({"ours": 0.3, "published": 0.4, "tolerance": 0.1, "without_leak": 0}, "only with a leak"),
        ({"ours": 0.3, "published": 0.4, "tolerance": 0.1, "without_leak": 0.3}, "reproduced"),
    ],
)
def test_the_rule_for_verdicts(figures, expected):
    assert verdict(**figures) == expected


def test_accuracy_resamples_sentences_and_not_tokens():
    right = np.arange(1000) < 800
    by_token, by_sentence = accuracy(right, np.arange(1000)), accuracy(right, np.arange(1000) // 50)
    assert by_token.value == by_sentence.value == 80
    assert np.ptp(by_sentence.interval) > 4 * np.ptp(by_token.interval)
    assert accuracy_gain(right, ~right, np.arange(1000)).difference == pytest.approx(60)
    assert beside([by_token], pd.Series({"row": 79.0}))["Difference"]["row"] == 1
