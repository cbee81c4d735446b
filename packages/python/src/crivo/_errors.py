class CrivoError(Exception):
    """A call that could not be done. `code` is the server's, or one of those that docs/sdks.md lists."""

    def __init__(self, message: str, code: str = "unexpected_error", status: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.status = status
