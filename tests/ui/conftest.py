import pytest

from tests.ui.driver import Driver


@pytest.fixture
def app(table):
    """The real app on a new save: app(script, rules=..., faces=..., size=...)."""
    return lambda *script, size=(80, 24), **options: Driver.on(table(*script, **options), size)
