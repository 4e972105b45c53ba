"""Each MCP server on the other's hub."""

import pytest

pytestmark = pytest.mark.named
