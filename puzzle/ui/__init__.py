"""Drawing, and forwarding events. What an event means is decided in `app`."""
