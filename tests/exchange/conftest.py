import pytest

from acks_desktop.exchange.maps.formats import read_map


@pytest.fixture
def saved(tmp_path):
    """Writes a file. Its usual name has no extension, since only its content may count."""

    def save(content, name="source"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(saved):
    return lambda content, part=None: read_map(saved(content), part)


@pytest.fixture
def refused(acks, empty_file, saved):
    """Gives the cause for which an import is refused, having checked that the campaign is as it was."""

    def attempt(kind, content, *flags):
        before = empty_file.read_bytes()
        result = acks("import", kind, empty_file, saved(content), *flags, exits=1)
        assert empty_file.read_bytes() == before
        return result.stderr

    return attempt
