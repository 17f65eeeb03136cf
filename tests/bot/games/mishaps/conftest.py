import pytest

from bot.games.catalogue import GAMES


@pytest.fixture(params=GAMES)
def name(request):
    """Every game in the catalogue."""
    return request.param
