"""The one policy for trying again."""

import random


def retry_delay(failures: int, longest: float = 30) -> float:
    """Seconds to wait: up to 1, then 2, 4 and so on. Jitter keeps callers from retrying in step."""
    return min(longest, 2.0 ** min(failures - 1, 16)) * random.uniform(0.5, 1)
