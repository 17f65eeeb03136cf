"""The worker process that turns phonemes into MP3 files.

Each line that it reads names a file and its phonemes. It is run as a script, so that it loads none
of the bot.
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile

HUB, HUB_FOLDER = "rhasspy/piper-voices", "en/en_US/ljspeech/medium"
MODEL = "en_US-ljspeech-medium.onnx"
_NOISE, _PACE, _NOISE_IN_RHYTHM = 0.0, 1.0, 0.0
"""The voice model's settings. With no noise, a clue always sounds the same."""
_SILENCE = 0.25
"""Seconds of silence added at each end of a sound, since a phone clips the start."""


def voice_file(folder: str, name: str) -> Path:
    """Return the path of one of the voice's files: in `folder`, or else from the model hub."""
    if folder:
        if not (path := Path(folder).expanduser() / name).is_file():
            raise FileNotFoundError(f"{path} is missing. Put it there, or unset voice.folder.")
        return path
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    kept = try_to_load_from_cache(HUB, f"{HUB_FOLDER}/{name}")
    return Path(kept if isinstance(kept, str) else hf_hub_download(HUB, f"{HUB_FOLDER}/{name}"))


def main(folder: str) -> None:
    config = json.loads(voice_file(folder, f"{MODEL}.json").read_bytes())
    ids, rate = config["phoneme_id_map"], config["audio"]["sample_rate"]
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
    model = onnxruntime.InferenceSession(str(voice_file(folder, MODEL)), options)
    for line in sys.stdin:
        file, phonemes = json.loads(line)
        symbols = [*(ids[one][0] for sign in f"^{phonemes}" for one in (sign, "_")), ids["$"][0]]
        inputs = {
            "input": np.array([symbols], np.int64),
            "input_lengths": np.array([len(symbols)], np.int64),
            "scales": np.array([_NOISE, _PACE, _NOISE_IN_RHYTHM], np.float32),
        }
        wave = model.run(None, inputs)[0].reshape(-1)
        wave = np.pad(0.9 * wave / max(0.01, np.abs(wave).max()), int(_SILENCE * rate))
        soundfile.write(unfinished := Path(f"{file}.part"), wave, rate, format="MP3")
        unfinished.replace(file)
        print("done", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
