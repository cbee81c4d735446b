import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApiMutation } from "@/client/hooks";
import { useCan } from "@/client/session";
import { ActionButton } from "@/ui/action-button";
import { Button } from "@/ui/button";
import { Snippet } from "@/ui/copy-button";
import { toast, toastError } from "@/ui/toast";
import { SAMPLE_AGENT, sampleExecutions } from "./sample-executions.ts";

export function SendFirstExecutions({ onKey }: { onKey: (key: string) => void }): ReactNode {
  const canMakeKeys = useCan("keys:manage");
  const key = useApiMutation("POST /api-keys", { onSuccess: (made) => onKey(made.key), onError: toastError });
  async function sendSamples(): Promise<void> {
    const { accepted } = await api("POST /executions", { executions: sampleExecutions() });
    toast(`Sent ${accepted} made-up executions as ${SAMPLE_AGENT}.`);
  }
  return (
    <div className="flex flex-wrap items-center gap-2">
      <ActionButton run={sendSamples}>Send sample executions</ActionButton>
      {canMakeKeys && !key.data && (
        <Button busy={key.isPending} onClick={() => key.mutate({ name: "First executions", scopes: ["ingest"] })}>
          Create a key for my agent
        </Button>
      )}
      {!canMakeKeys && <span className="text-muted">An admin can create a key for your own agent.</span>}
    </div>
  );
}

export function FirstRequest({ apiKey }: { apiKey: string }): ReactNode {
  const execution = {
    id: "my-first-run",
    agent: "my-agent",
    version: "v1",
    outcome: "failure",
    input: "Where is my order?",
    output: "I cannot help with that.",
  };
  const command = [
    `curl ${location.origin}/api/v1/executions`,
    `-H 'Authorization: Bearer ${apiKey}'`,
    "-H 'Content-Type: application/json'",
    `-d '${JSON.stringify({ executions: [execution] })}'`,
  ].join(" \\\n  ");
  return (
    <div className="mt-2 space-y-1">
      <Snippet text={command} what="the command" />
      <p className="text-muted text-xs">Copy the key now: it is not shown again. It can only send executions.</p>
    </div>
  );
}
