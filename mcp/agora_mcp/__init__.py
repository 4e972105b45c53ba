"""Agora's MCP tools."""
