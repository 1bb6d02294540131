"""The failures that are told to the judge in plain words. Anything else is a bug, and is logged."""


class Refusal(Exception):
    """A request that cannot be carried out. The message names the cause, and nothing has changed."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class ItemRefusal(Refusal):
    """A refusal of one of several things that were asked for together, such as the rows of a sheet."""

    def __init__(self, refusal: Refusal, index: int) -> None:
        super().__init__(str(refusal), field=refusal.field)
        self.index = index


class FileProblem(Refusal):
    """A file cannot be read or written."""


class DamagedFile(FileProblem):
    """A campaign file whose contents are corrupt."""


class NotACampaign(FileProblem):
    """A file that is missing, or is something else."""


class FileLost(FileProblem):
    """The open campaign's file was moved, deleted or replaced."""


class FileOverwritten(FileLost):
    """Another version was copied into the open file, so what was there is gone."""


class Cancelled(Exception):
    """The judge stopped a long step, which was rolled back."""
