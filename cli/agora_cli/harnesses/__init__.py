"""What Agora knows about each harness: how to wire a workspace for it, and how to run one turn."""
