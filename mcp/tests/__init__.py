"""A package, or pytest would import these as `mcp.tests` and hide the real `mcp` behind a stub."""
