"""The doctor's output. It names things by id, so that it can be pasted into a bug report."""


class Report:
    def __init__(self) -> None:
        self.failures = 0

    def ok(self, subject: str, found: str) -> None:
        print(f"ok    {subject}: {found}")

    def note(self, subject: str, found: str) -> None:
        """Says what was not checked, or what is worth knowing and stops nothing."""
        print(f"note  {subject}: {found}")

    def fail(self, subject: str, advice: object) -> None:
        self.failures += 1
        print(f"FAIL  {subject}: {advice}")
