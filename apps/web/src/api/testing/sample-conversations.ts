import { pinRuns } from "@crivo/services/quality/workbench/pin-runs";
import { say, thumbs } from "@crivo/services/testing/feedback";
import { evaluator, policy } from "@crivo/services/testing/fixtures";
import type { TestOrg } from "@crivo/services/testing/test-install";

/** Another agent's conversations, with an evaluator of each unit and kind. Gives the paths that no list leads to. */
export async function addSampleConversations(org: TestOrg): Promise<string[]> {
  const sampling = { rate: 1, only: ["chat"] };
  const { task, measures } = evaluator();
  const panel = { mode: "all", others: [{ provider: "main", model: "another" }] };
  await org.apply({
    evaluators: [
      evaluator({ name: "whole", unit: "conversation", prompt: "{{ conversation }}", panel, sampling }),
      evaluator({ name: "search", unit: "step", steps: { name: "search" }, sampling }),
      { name: "own", kind: "code", revision: "1", task, measures, sampling },
      thumbs(),
    ],
    policies: [policy({ name: "whole", evaluator: "whole", agent: "chat" })],
  });
  const tool_calls = [{ name: "search", arguments: { query: "order" }, result: "score:4" }];
  const turn = { agent: "chat", version: "v1", input: "Hello", output: "score:5", tool_calls };
  await org.judged([
    { ...turn, id: "ended-1", conversation_id: "ended" },
    { ...turn, id: "ended-2", conversation_id: "ended", conversation_ended: true },
    { ...turn, id: "open-1", conversation_id: "open" },
  ]);
  await say(org.admin, ["ended-2", "never-sent"], false);
  await pinRuns(org.admin, { name: "quality", execution_ids: ["ended-1"] });
  const { id } = await org.services.db.pinnedRun.findFirstOrThrow();
  return [
    "/conversations/ended?agent=chat",
    "/conversations/open?agent=chat",
    `/evaluators/quality/workbench/pinned-runs/${id}`,
  ];
}
