import { MESSAGE_FORMS } from "@crivo/core/testing/message-forms";
import { expect, test } from "vitest";
import { useTestInstall } from "#testing/test-install";
import { completeRuns } from "./first-release.ts";

const { newOrg } = await useTestInstall();

test("an outline that took unread messages for no calls is made again, or is unknown once they are erased", async () => {
  const org = await newOrg();
  const { db } = org.services;
  await org.send([{ id: "a", agent: "support", messages: MESSAGE_FORMS.Gemini }]);
  const { id } = await db.execution.findFirstOrThrow({ where: { org_id: org.orgId } });
  const runs = [
    { execution_id: id, outline: { tool_calls: [] } },
    { execution_id: -1n, outline: { tool_calls: [] } },
    { execution_id: -1n, outline: { tool_calls: [], trajectory_gaps: [], usage: {} } },
  ].map((run, position) => ({ ...run, position, scores: new Map() }));
  expect([...(await completeRuns(db, org.orgId, [], runs)).values()]).toMatchObject([
    { outline: { tool_calls: [{ name: "cancel", error: true }], trajectory_gaps: [] } },
    { outline: { trajectory_gaps: [{ kind: "not_recorded" }] } },
  ]);
});
