import pytest

from tdconv.conform import Subject
from tdconv.resources import defs_dir


@pytest.fixture(scope="session")
def forms_td():
    return defs_dir() / "forms.td"


@pytest.fixture(scope="session")
def forms(mlir, forms_td):
    """The dialect of every directive, against an opt program compiled from it."""
    return Subject(mlir, [forms_td], with_oracle=True)
