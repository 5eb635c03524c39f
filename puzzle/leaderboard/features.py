"""What an operator can turn off."""

from enum import StrEnum


class Feature(StrEnum):
    """Something that a server can be told to stop."""

    SUBMISSIONS = "submissions"
    PUBLISHING = "publishing"
    SHARING = "sharing"
    DAILY = "daily"
