import pytest

from tests.ui.driver import Driver


@pytest.fixture
def app(new_game):
    """The real app on a new save: app(script, rules=..., faces=..., size=...)."""
    return lambda *script, size=(80, 24), **options: Driver.on(new_game(*script, **options), size)
