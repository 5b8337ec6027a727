import pytest
from hypothesis import settings

from tests.support import ROOT, mkdocs_build

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The whole book, built by the plain command."""
    folder = tmp_path_factory.mktemp("site")
    built = mkdocs_build(ROOT, "--strict", "--site-dir", folder)
    assert built.returncode == 0, built.stderr
    return folder
