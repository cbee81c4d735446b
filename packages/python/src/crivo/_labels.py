import json
from typing import Any

from ._transport import Transport, read_reply
from .api_types import Label, LabelCounts

REQUEST_TIMEOUT = 60


def add_labels(transport: Transport, labels: list[Label]) -> LabelCounts:
    def fits(body: dict[str, Any]) -> bool:
        accepted, duplicates = body.get("accepted"), body.get("duplicates")
        return isinstance(accepted, int) and isinstance(duplicates, int) and accepted + duplicates == len(labels)

    body = json.dumps({"labels": labels}, allow_nan=False).encode()
    counts: LabelCounts = read_reply(transport.send("POST", "labels", body, REQUEST_TIMEOUT), fits)
    return counts
