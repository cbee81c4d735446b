import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { canonicalJson } from "@crivo/core/values/json";
import type { Services } from "#platform/use-cases/context";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { readDaySpend, readLastMinutesStarts } from "#records/providers/read-usage";
import { commitJudgments } from "./commit-judgments.ts";
import { runnerOf } from "./kinds.ts";
import { openJudge } from "./open-judge.ts";
import type { ProviderWork, Task } from "./provider-dispatcher.ts";
import {
  createErasureCheck,
  loadWaitingEvaluations,
  providerQueue,
  type WaitingEvaluation,
} from "./waiting-evaluations.ts";

/** Any delay lets the queue merge the jobs of many commits into one. */
const HAND_OVER_MS = 1;

/** Connects a dispatcher to the database and to the provider's models. */
export function providerWork(services: Services, providerId: string): ProviderWork {
  const { db } = services;
  const checkErasure = createErasureCheck(services);
  const definitions = new Map<string, EvaluatorDefinition>();

  async function toTask(evaluation: WaitingEvaluation): Promise<Task> {
    const id = evaluation.evaluator_version_id;
    const definition =
      definitions.get(id) ?? definitionOf(await db.evaluatorVersion.findUniqueOrThrow({ where: { id } }));
    if (!can(definition, "callModel")) throw new Error(`evaluator version ${id} calls no model, and has a provider`);
    definitions.set(id, definition);
    const isErased = (): Promise<boolean> => checkErasure(evaluation);
    return {
      id: evaluation.id,
      call: (judge, abandon) =>
        runnerOf(definition).judgeOnce(judge, definition, evaluation, services, abandon, isErased),
    };
  }

  return {
    now: () => services.now(),
    async openJudge(known) {
      const provider = await db.provider.findUniqueOrThrow({ where: { id: providerId } });
      const hasChanged = canonicalJson(provider) !== canonicalJson(known?.provider) || provider.retired_at;
      return known && !hasChanged ? known : openJudge(services, provider);
    },
    readUsage: async () => ({
      spend: await readDaySpend(services, providerId),
      starts: await readLastMinutesStarts(services, providerId),
    }),
    async load(except, limit) {
      const tasks: Task[] = [];
      for (const evaluation of await loadWaitingEvaluations(services, providerQueue(providerId), except, limit))
        tasks.push(await toTask(evaluation));
      return tasks;
    },
    async commit({ provider }, judgments) {
      await commitJudgments(services, provider, judgments);
      const waitsAt = judgments.flatMap(({ panel, next }) => (panel && next.kind === "again" ? panel.providerId : []));
      for (const provider_id of new Set(waitsAt))
        if (provider_id !== providerId) await services.queue.add({ name: "judge", provider_id }, HAND_OVER_MS);
    },
  };
}
