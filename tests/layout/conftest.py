import pytest

pytest.register_assert_rewrite("tests.layout.geometry", "tests.layout.hands")
