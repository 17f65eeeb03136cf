"""Where the real voice is, if `make test` was able to fetch it."""

from pathlib import Path

from huggingface_hub import try_to_load_from_cache

_FOUND = try_to_load_from_cache(
    "rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
)
FOLDER = str(Path(_FOUND).parent) if isinstance(_FOUND, str) else ""
SKIPPED = "The tests of the voice were skipped: it has not been fetched. `make test` fetches it."
