"""The backoff policy that all retries share."""

import random


def retry_delay(failures: int, longest: float = 30) -> float:
    """Return how many seconds to wait before a retry: up to 1, then 2, 4 and so on to `longest`.

    Random jitter keeps callers from retrying in step.
    """
    return min(longest, 2.0 ** min(failures - 1, 16)) * random.uniform(0.5, 1)
