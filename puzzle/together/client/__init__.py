"""An editor's side of editing together."""
