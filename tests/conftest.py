import matplotlib
import pytest
from hypothesis import settings

from helpers import use_language

matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    """Running a Spanish notebook in this process changes the language."""
    use_language("en")
