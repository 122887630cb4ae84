import pytest

from real_editors import BASE, HOUSE_RULE


@pytest.fixture
def house_rule(tmp_path):
    """Beside its base, in a folder of their own."""
    folder = tmp_path / "my gäme"
    folder.mkdir()
    (folder / "base.yaml").write_text(BASE, encoding="utf-8")
    (folder / "lucky.yaml").write_text(HOUSE_RULE, encoding="utf-8")
    return folder / "lucky.yaml"
