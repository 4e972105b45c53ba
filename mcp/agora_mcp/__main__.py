from agora_mcp.main import main

main()
