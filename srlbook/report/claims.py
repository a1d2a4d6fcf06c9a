"""Verdicts on published claims, all by one rule."""

from srlbook.report.text import as_text, record, say
from srlbook.report.text import interval as format_interval


def verdict(
    ours: float,
    published: float | None = None,
    interval: tuple[float, float] | None = None,
    tolerance: float = 0.0,
    without_leak: float | None = None,
) -> str:
    """``reproduced``, ``within noise``, ``only with a leak`` or ``not reproduced``.

    A claim that a quantity has a ``published`` value is reproduced if ours is within ``tolerance``
    of it, which counts for at most half that value, and otherwise within noise if the ``interval``
    holds it. Without ``published`` the claim is that a difference is above zero: reproduced if the
    whole interval is, and otherwise within noise if the interval holds zero. Where there is no
    interval, nothing is within noise. If ours was measured with a leak, the figure
    ``without_leak`` must bear the claim out too.
    """
    low, high = interval or (ours, ours)
    if published is None:
        holds = low > 0
    else:
        holds = abs(ours - published) <= min(tolerance, abs(published) / 2) + 1e-9
    if not holds and not (interval and low <= (published or 0) <= high):
        return "not reproduced"
    if (
        without_leak is not None
        and verdict(without_leak, published, None, tolerance) != "reproduced"
    ):
        return "only with a leak"
    return "reproduced" if holds else "within noise"


def claim(
    name: str,
    statement: str,
    ours: float,
    *,
    published: float | None = None,
    interval: tuple[float, float] | None = None,
    noise: str = "",
    tolerance: float = 0.0,
    without_leak: float | None = None,
    digits: int = 2,
    tested: bool = True,
) -> None:
    """Show a claim with its `verdict`, and record that as ``name`` and the figures behind it as
    ``name-evidence``. ``noise`` says what the interval is over, if not over sentences.

    A run with other data or settings, or cut short, passes ``tested=False`` and shows nothing.
    """
    if not tested:
        return
    spec = f"{'+' if published is None else ''},.{digits}f"
    evidence = as_text(ours, spec)
    if interval:
        evidence += f" {format_interval(interval, digits)} {noise}".rstrip()
    if without_leak is not None:
        evidence += f" with the leak and {as_text(without_leak, spec)} without"
    if published is not None:
        evidence += f", against a published {as_text(published, spec)}"
    outcome = record(name, verdict(ours, published, interval, tolerance, without_leak))
    record(f"{name}-evidence", evidence)
    say(f"> **Claim.** {statement} Ours: {evidence}. **{outcome.capitalize()}.**")
