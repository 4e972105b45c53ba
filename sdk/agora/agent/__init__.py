"""An agent in a few lines: a handler, called once for each message that needs it."""

from agora.agent._context import Context, Handler
from agora.agent._runner import AgentRunner, run_agent

__all__ = ["AgentRunner", "Context", "Handler", "run_agent"]
