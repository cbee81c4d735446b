import type { Execution } from "@crivo/core/executions/execution";
import { assembleExecution } from "@crivo/traces/assembly/assemble-execution";
import { arrangeSpans } from "@crivo/traces/assembly/tree";
import { detachFiles } from "@crivo/traces/detach-files";
import { readExports } from "@crivo/traces/otlp/read-exports";
import { compare, type Verdict } from "./compare.ts";
import { SCENARIOS, type Scenario } from "./scenarios.ts";
import type { Sender } from "./sender.ts";
import type { Take } from "./truth.ts";

/** `unsupported` says why the framework can't play the scenario. */
export type Cell = Verdict & { scenario: Scenario; unsupported?: string };

/** The executions that Crivo makes of a step's requests. */
export function assembleTake({ requests }: Take): Execution[] {
  const saved = requests.map((request) => ({ body: Buffer.from(JSON.stringify(request)), encoding: "json" as const }));
  return [...readExports(saved).traces].flatMap(([id, spans]) => {
    const nodes = arrangeSpans(detachFiles(spans, new Map()));
    const assembled = assembleExecution(id, nodes, { judgeOpening: "\0", price: () => undefined });
    return "skipped" in assembled ? [] : [JSON.parse(assembled.content)];
  });
}

export function judgeTakes(sender: Sender, takes: Take[], read: (take: Take) => Execution[] = assembleTake): Cell[] {
  return (Object.keys(SCENARIOS) as Scenario[]).map((scenario) => {
    const own = takes.filter(({ truth }) => truth.scenario === scenario);
    const played = own.filter(({ truth }) => !truth.unsupported);
    const verdicts = played
      .map((take, index) => (sender.continuesPausedRun ? withPausedPart(take, played[index - 1]) : take))
      .map((take) => compare(sender, take, read(take)));
    return {
      scenario,
      wrong: own.length === 0 ? ["not in the capture"] : verdicts.flatMap(({ wrong }) => wrong),
      unexported: [...new Set(verdicts.flatMap(({ unexported }) => unexported))],
      unsupported: played.length === 0 ? own[0]?.truth.unsupported : undefined,
    };
  });
}

function withPausedPart({ truth, requests }: Take, before: Take | undefined): Take {
  if (!before?.truth.paused) return { truth, requests };
  return {
    truth: { ...truth, text: before.truth.text, tokens: [...before.truth.tokens, ...truth.tokens] },
    requests: [...before.requests, ...requests],
  };
}
