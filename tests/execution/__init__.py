import pytest

from mazekit.execution import no_sandbox_reason

NEEDS_SANDBOX = pytest.mark.skipif(no_sandbox_reason() is not None, reason=str(no_sandbox_reason()))
