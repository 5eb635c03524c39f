"""The limits of a shared pack."""

MESSAGE_BYTES = 1 << 20
