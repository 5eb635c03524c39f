"""Saving a pack over the file that it came from, so that a diff shows only the edit. There are four rules.

1. What was not edited is copied: the header, a level, and every other line of an edited level.
2. A changed row, value, note or recording is replaced where it stands, and a removed one is cut out.
3. A new key, note or recording is added as the ordinary writer gives it. A new level is laid out like
   one that the file has.
4. The result is read back once. If it differs from the pack, the ordinary writer writes the whole file,
   the save says so, and the old file is kept as a `.bak`.

`text_file.py` and `slc_file.py` follow the first three, and `original.py` the last.
"""
