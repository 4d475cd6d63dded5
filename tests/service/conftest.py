import pytest

from tests.service.club import Club


@pytest.fixture
def club(seeded_deals):
    return Club()
