"""What an operator can turn off."""

from enum import StrEnum


class Feature(StrEnum):
    SUBMISSIONS = "submissions"
    PUBLISHING = "publishing"
