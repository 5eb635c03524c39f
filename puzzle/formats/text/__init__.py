"""The text format. Reading goes through `lines`, `blocks`, `recordings`, `titles` and `reader`, in turn."""
