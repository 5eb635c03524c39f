"""What an operator can turn off."""

from enum import StrEnum


class Feature(StrEnum):
    """A kind of write that a server can be told to refuse."""

    SUBMISSIONS = "submissions"
    PUBLISHING = "publishing"
    SHARING = "sharing"
