import pytest

from helpers import SMALL_MAP


@pytest.fixture
def small_map(tmp_path):
    path = tmp_path / "small.txt"
    path.write_text(SMALL_MAP)
    return path
