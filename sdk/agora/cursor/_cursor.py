"""How far a seat has been shown, and so how far it may ack."""

from collections.abc import Callable, Iterable, Mapping

from agora._steps import Hub, Steps, run, run_blocking
from agora.cursor import _plain_hub
from agora.cursor._page import Gap, Page
from agora.errors import AgoraError
from agora.transport import page_of
from agora_generated import limits
from agora_generated.calls import attention, service
from agora_generated.models.attention import AckInbox, Envelope

FIRST_PAGE_ROWS = 300

_NO_SUCH_OPERATION = (404, 405)
_NOT_A_MEMBER = (403, 404)


class Cursor:
    """One seat's place in each of its channels.

    An ack through it stops before a message that the inbox left out, that the caller did not
    show, or that is held. A seq from before a restore hides nothing new, and a seq past the head
    is refused. `hub` is an `AsyncTransport`, or a `Transport` for the blocking methods.

    `is_pushed` says whether a socket is open, which would tell of a restore by itself.
    """

    def __init__(
        self,
        hub: Hub,
        *,
        is_pushed: Callable[[], bool] = lambda: False,
        on_restore: Callable[[], None] = lambda: None,
    ) -> None:
        self._hub, self._is_pushed, self._on_restore = hub, is_pushed, on_restore
        self._epoch: str | None = None
        self._has_pages = True
        self._seen: dict[str, int] = {}
        self._acked: dict[str, int] = {}
        self._whole: dict[str, int] = {}  # where a page stopped being whole
        self._held: set[tuple[str, int]] = set()
        self._answers: dict[str, tuple[str, int]] = {}  # by id, those that were shown whole
        self._stale: dict[str, int] = {}  # what had been seen before a restore

    @property
    def seen(self) -> dict[str, int]:
        """The highest seq handed over in each channel."""
        return dict(self._seen)

    async def check(self, wait: float = 0.0, *, first_page: bool = False) -> Page:
        """The inbox, once it has something unacked or owed, or `wait` seconds have passed.

        `first_page` is for a reader who cannot take in more than a few hundred messages.
        """
        return await run(self._check(wait, first_page), self._hub)

    def check_blocking(self, wait: float = 0.0, *, first_page: bool = False) -> Page:
        return run_blocking(self._check(wait, first_page), self._hub)

    async def ack(self, cursors: Mapping[str, int], *, force: bool = False) -> dict[str, int]:
        """Ack as far towards these seqs as is safe, and return how far that was.

        `force` also passes messages that were never shown, though none that is held.
        """
        return await run(self._ack(cursors, force), self._hub)

    def ack_blocking(self, cursors: Mapping[str, int], *, force: bool = False) -> dict[str, int]:
        return run_blocking(self._ack(cursors, force), self._hub)

    async def ack_seen(self) -> None:
        """Ack all that is safe, by channel, so that one which the seat has left fails no other."""
        for channel, seq in self.safe(self._seen).items():
            if seq > self._acked.get(channel, 0):
                try:
                    await self.ack({channel: seq})
                except AgoraError as error:
                    if error.status_code not in _NOT_A_MEMBER:
                        raise
                    self._acked[channel] = seq

    def safe(self, cursors: Mapping[str, int]) -> dict[str, int]:
        """These seqs, each lowered to where an ack would stop."""
        return self._lowered(cursors, self._whole)

    def saw_through(self, channel: str, seq: int) -> None:
        """Everything up to the seq was handed over, as by push, which comes in order."""
        _lift(self._seen, channel, seq)
        if seq > self._whole.get(channel, seq):
            self._whole[channel] = seq

    def shown(self, envelopes: Iterable[Envelope]) -> None:
        """The seat has read these. The ack that passes an answer among them tells the hub so."""
        for it in envelopes:
            if it.reply_to_me and it.body is not None and not it.critical:
                self._answers[it.id] = (it.channel, it.seq)

    def not_shown(self, envelopes: Iterable[Envelope]) -> None:
        """These, of the latest page, did not fit. Acks stop before them until the next check."""
        for it in envelopes:
            if not it.redelivery and it.seq > self._acked.get(it.channel, 0):
                self._whole[it.channel] = min(it.seq - 1, self._whole.get(it.channel, it.seq))

    def hold(self, envelope: Envelope) -> None:
        """No ack reaches this message until it is released."""
        self._held.add((envelope.channel, envelope.seq))

    def release(self, envelope: Envelope) -> None:
        self._held.discard((envelope.channel, envelope.seq))

    def enter(self, epoch: str | None) -> None:
        """Note the hub's epoch. In another history, the seqs so far mean nothing."""
        restored = None not in (self._epoch, epoch) and epoch != self._epoch
        self._epoch = epoch or self._epoch
        if restored:
            self._stale |= self._seen
            self._seen, self._acked, self._whole, self._held = {}, {}, {}, set()
            self._answers = {}
            self._on_restore()

    def _check(self, wait: float, first_page: bool) -> Steps[Page]:
        page = yield from self._read(wait, first_page)
        self._whole = {channel: gap.after for channel, gap in page.gaps.items()}
        for envelope in page.envelopes:
            _lift(self._seen, envelope.channel, envelope.seq)
        return page

    def _read(self, wait: float, first_page: bool) -> Steps[Page]:
        if self._has_pages:
            call, has_more = attention.check_inbox_page(wait=wait or None), False
            try:
                if first_page:
                    first = yield page_of(call, FIRST_PAGE_ROWS)
                    answer, has_more = first.answer, bool(first.next)
                else:
                    answer = yield call
            except AgoraError as error:
                if error.status_code not in _NO_SUCH_OPERATION:
                    raise
            else:
                self.enter(self._hub.epoch)
                acked = {it.channel: it.cursor for it in answer.channels}
                self._acked |= acked
                gaps = {
                    it.channel: Gap(it.safe_cursor, it.left_out, it.left_out <= limits.GAP_COUNT)
                    for it in answer.channels
                    if it.left_out
                }
                heads = {it.channel: it.head for it in answer.channels}
                return Page(answer.envelopes, acked, heads, gaps, has_more=has_more)
        self.enter(self._hub.epoch)
        page = yield from _plain_hub.read_page(wait, self._acked)
        self._has_pages = False
        self.enter(self._hub.epoch)
        return page

    def _ack(self, cursors: Mapping[str, int], force: bool) -> Steps[dict[str, int]]:
        if not cursors:
            return {}
        if self._epoch and not self._is_pushed():
            yield service.check_health()
        self.enter(self._hub.epoch)
        whole = self._whole
        if any(seq > self._seen.get(c, 0) for c, seq in self._lowered(cursors, {}).items()):
            page = yield from self._read(0, first_page=False)
            _refuse_past_the_head(self._lowered(cursors, {}), page.heads)
            # Of a seq that it was not handed, the caller can have seen what the inbox offers.
            whole = {
                channel: max(gap.after, self._seen.get(channel, 0))
                for channel, gap in page.gaps.items()
            } | self._whole
        safe = self._lowered(cursors, {} if force else whole)
        passed = [it for it, (place, seq) in self._answers.items() if seq <= safe.get(place, 0)]
        request = AckInbox.model_construct(cursors=safe)
        if read := passed[: limits.ANSWERS_READ]:
            request.answers_read = read
        yield attention.ack_inbox(request)
        for answer in read:
            self._answers.pop(answer, None)
        for channel, seq in safe.items():
            _lift(self._acked, channel, seq)
        return safe

    def _lowered(self, cursors: Mapping[str, int], whole: Mapping[str, int]) -> dict[str, int]:
        safe = {}
        for channel, seq in cursors.items():
            stops = [seq, *(held - 1 for name, held in self._held if name == channel)]
            if channel in whole:
                stops.append(max(whole[channel], self._acked.get(channel, 0)))
            if seq <= self._stale.get(channel, 0):
                stops.append(self._seen.get(channel, 0))
            safe[channel] = min(stops)
        return safe


def _refuse_past_the_head(cursors: Mapping[str, int], heads: Mapping[str, int]) -> None:
    for channel, seq in cursors.items():
        if seq > heads.get(channel, seq):
            raise AgoraError(
                400,
                f"There is no {channel}#{seq}: the last message there is seq {heads[channel]}. "
                "Nothing was acked. Ack a seq that the inbox shows for that channel.",
                "out_of_range",
            )


def _lift(seqs: dict[str, int], channel: str, seq: int) -> None:
    seqs[channel] = max(seq, seqs.get(channel, 0))
