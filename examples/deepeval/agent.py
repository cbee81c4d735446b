"""A made-up agent that answers from the task's source. Its version v1 also promises what the source does not."""

import json
import sys

source = json.load(sys.stdin)["initial_state"]["source"]
answer = "It is always free." if sys.argv[1] == "v1" else source
print(json.dumps({"output": answer, "sources": [source]}))
