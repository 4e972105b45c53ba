from agora_cli.main import main

main()
