"""How much each channel wakes its members. Nothing older than the window is read."""

from collections.abc import Iterator
from functools import partial

from agora.protocol.names import is_dm
from agora_generated import limits
from agora_generated.models.oversight import ChannelNoise, NoiseReport
from agora_server.core.paging import Page, walk
from agora_server.core.tx import Tx
from agora_server.records import channels, log, members


def report(tx: Tx, hours: float, page: Page) -> NoiseReport:
    hours = min(max(hours, 1), limits.NOISE_HOURS)

    def measured(after: str, _: int) -> Iterator[ChannelNoise]:
        names = (it for it in walk(partial(channels.all_names, tx), str, after) if not is_dm(it))
        return filter(None, (_measure(tx, name, tx.now - 3600 * hours) for name in names))

    found = page.by_name("channels", measured, lambda it: it.channel)
    return NoiseReport(hours=hours, channels=found, computed_at=tx.now)


def _measure(tx: Tx, channel: str, since: float) -> ChannelNoise | None:
    first_seq = log.first_seq_since(tx, channel, since)
    conversations = log.count_conversations(tx, channel, first_seq)
    if not conversations.messages:
        return None
    questions = log.count_questions(tx, channel, first_seq)
    broadcast = questions.total - questions.addressed
    size = len(members.ids(tx, channel))
    audience = max(size - 1, 0)
    return ChannelNoise(
        channel=channel,
        members=size,
        messages=conversations.messages,
        broadcast_opens=broadcast,
        addressed_opens=questions.addressed,
        wakes_old_rule=questions.total * audience,
        wakes_new_rule=questions.others_named + broadcast * audience,
        multi_speaker_threads=conversations.with_several_speakers,
        avg_speakers_per_thread=round(conversations.mean_speakers, 1),
    )
