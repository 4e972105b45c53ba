"""The hub's figures in Prometheus's text format. No label holds a name that a member chose."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from prometheus_client import ProcessCollector, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    InfoMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from agora_generated.models.tasks import TaskState
from agora_server.core.paging import ALL
from agora_server.core.served import BOUNDS, Durations
from agora_server.core.tx import Tx
from agora_server.live.running import RunningHub
from agora_server.records import debts, grants, tasks, threads, turns
from agora_server.watchdog.debtors import Debtor


class Exposition(Collector):
    """`stored` is from `of_database`, and empty if the database gave no answer."""

    def __init__(self, hub: RunningHub, stored: list[Metric]) -> None:
        self._hub = hub
        self._stored = stored

    def text(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        hub, served = self._hub, self._hub.context.memory.served
        yield InfoMetricFamily("agora", "The hub's software.", {"version": hub.settings.version})
        answers = CounterMetricFamily(
            "agora_requests", "HTTP requests answered.", labels=["operation", "status"]
        )
        for (operation, status), count in sorted(served.answers.items()):
            answers.add_metric([operation, str(status)], count)
        yield answers
        requests = HistogramMetricFamily(
            "agora_request_seconds", "Time to a success, long polls left out.", labels=["operation"]
        )
        for operation, durations in sorted(served.requests.items()):
            _add(requests, [operation], durations)
        yield requests
        commits = HistogramMetricFamily("agora_commit_seconds", "Time to make writes durable.")
        _add(commits, [], served.commits)
        yield commits
        yield GaugeMetricFamily("agora_sockets", "Open WebSockets.", hub.fanout.count_sockets())
        yield GaugeMetricFamily("agora_long_polls", "Waiting reads.", hub.fanout.count_polls())
        yield GaugeMetricFamily("agora_database_up", "Whether it answered.", bool(self._stored))
        yield from self._stored
        yield from ProcessCollector(registry=None).collect()


def of_database(tx: Tx) -> list[Metric]:
    """The same from every process of a hub."""
    reporters = [grant.seat for grant in grants.reporters(tx)]  # who also owe what they carry
    owed = debts.count_to_answer(tx, but=reporters)
    owed += sum(Debtor(tx, seat_id).tally(ALL).owed for seat_id in reporters)
    questions = threads.count_open(tx)
    by_state = {str(state): 0 for state in TaskState} | tasks.totals_by_state(tx)
    spent = turns.total(tx, turns.Selection(since=0)).spent
    tokens = {kind: count or 0 for kind, count in spent.tokens.model_dump().items()}
    return [
        GaugeMetricFamily("agora_open_questions", "Questions that are not closed.", questions),
        GaugeMetricFamily("agora_owed_asks", "Answers that seats owe, as in /owed.", owed),
        _labelled(GaugeMetricFamily("agora_tasks", "Tasks.", labels=["state"]), by_state),
        CounterMetricFamily("agora_turns", "Driven turns recorded.", spent.turns),
        _labelled(CounterMetricFamily("agora_tokens", "Of driven turns.", labels=["kind"]), tokens),
        CounterMetricFamily("agora_cost_dollars", "Of turns that report one.", spent.cost or 0),
    ]


def _labelled(family: GaugeMetricFamily | CounterMetricFamily, values: Mapping[str, int]) -> Metric:
    for label, value in values.items():
        family.add_metric([label], value)
    return family


def _add(family: HistogramMetricFamily, labels: Iterable[str], durations: Durations) -> None:
    buckets = zip([*map(str, BOUNDS), "+Inf"], accumulate(durations.counts), strict=True)
    family.add_metric(list(labels), list(buckets), durations.seconds)
