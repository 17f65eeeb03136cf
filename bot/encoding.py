"""Decodes text files saved in any of the common encodings: UTF-8, UTF-16 or Windows-1252."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decode(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # Imported late: many runs read no file.

    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    return None if match is None else str(match)
