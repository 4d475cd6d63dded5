import pytest

pytest.register_assert_rewrite("tests.present.layout.geometry", "tests.present.layout.hands")
