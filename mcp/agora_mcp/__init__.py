"""Agora's MCP tools. `main` serves them on stdio, and `endpoint` over HTTP."""
