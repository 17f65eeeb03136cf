"""The parts of an entry's reference: GAME.ROUND.NUMBER, or in a night GAME.LEG.ROUND.NUMBER."""


def game_of(reference: str) -> str:
    return reference.partition(".")[0]


def round_of(reference: str) -> str:
    """Return the reference of an entry's round, with which every entry in that round starts."""
    return reference.rpartition(".")[0]


def number_of(reference: str) -> str:
    return reference.rpartition(".")[2]
