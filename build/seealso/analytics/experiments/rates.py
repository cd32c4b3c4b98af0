"""The interval around a click-through rate."""

from math import sqrt

_Z = 1.959964


def rate_interval(clicked: int, lists: int, sampling_variance: int = 0) -> tuple[float, float]:
    """Wilson's 95% interval for the share of lists that were clicked. With no lists, it is 0 to 1.

    Where views are sampled `lists` is itself an estimate, with a variance of the sum of weight x (weight - 1).
    That widens the interval as a smaller number of lists would.
    """
    if not lists:
        return 0.0, 1.0
    rate = min(clicked / lists, 1.0)
    size = 1 / (1 / lists + rate / max(1 - rate, 1 / lists) * sampling_variance / lists**2)
    centre = rate + _Z**2 / (2 * size)
    reach = _Z * sqrt(rate * (1 - rate) / size + _Z**2 / (4 * size**2))
    scale = 1 + _Z**2 / size
    return max((centre - reach) / scale, 0.0), min((centre + reach) / scale, 1.0)
