"""How a rule says no."""

from agora_generated.codes import Code

__all__ = ["Code", "Refusal"]


class Refusal(Exception):
    """Undoes the operation that raises it. `detail` names the cause and the remedy."""

    def __init__(
        self,
        code: Code,
        detail: str,
        *,
        retry_after: float | None = None,
        current_version: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.retry_after = retry_after
        self.current_version = current_version


class Abandoned(Refusal):
    """The caller has hung up, so nobody is told."""

    def __init__(self) -> None:
        super().__init__(Code.invalid_request, "The connection closed before the answer.")
