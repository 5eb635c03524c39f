"""The `puzzle` command. One module a command, and heavy imports happen inside the command."""
