"""The hub's log, on stderr: lines for a person, or JSON for a collector."""

import json
import logging
from datetime import UTC, datetime

FORMATS = ("text", "json")


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage().strip(),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)


def configure(log_format: str) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    for ours in "agora_server", "agora_cli":
        logging.getLogger(ours).setLevel(logging.INFO)
    if log_format == "json":
        logging.captureWarnings(True)
        logging.root.handlers[0].setFormatter(_JsonLines())
