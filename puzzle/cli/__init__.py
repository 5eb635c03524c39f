"""The `puzzle` command. Each subcommand has a module, which `main.py` imports only when it is wanted."""
