import { memoryOf } from "@crivo/core/evaluators/kinds";
import { findMisfit, policyRuleSchema } from "@crivo/core/policies/policy";
import { issuePhrase } from "@crivo/core/values/issues";
import type { EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { serviceError } from "#platform/errors";
import {
  definitionOf,
  liveVersionsOf,
  measuresOfVersion,
  usesProvider,
  withLiveVersions,
} from "#records/evaluators/stored-evaluator";
import { loadMemoryOutline } from "#records/memories/load-memory";

/** Checks the configuration as a whole, so that no order of edits can leave a policy or an evaluator pointing at nothing. */
export async function refuseDanglingReferences(tx: Transaction, orgId: string): Promise<void> {
  const providers = await tx.provider.findMany({ where: { org_id: orgId, retired_at: { not: null } } });
  const evaluators = await tx.evaluator.findMany({
    where: { org_id: orgId },
    include: { ...withLiveVersions, policies: { where: { retired_at: null } } },
  });

  for (const evaluator of evaluators) {
    const versions = liveVersionsOf(evaluator);
    const embedder = providers.length > 0 && versions[0] && (await findEmbeddingProvider(tx, orgId, versions[0]));
    const retired = providers.find(({ name }) => usesProvider(versions[0], name) || name === embedder);
    if (retired && !evaluator.retired_at) {
      throw serviceError("in_use.provider", { evaluator: evaluator.name, provider: retired.name });
    }
    for (const policy of evaluator.policies) {
      if (evaluator.retired_at)
        throw serviceError("in_use.evaluator", { policy: policy.name, evaluator: evaluator.name });
      const rule = policyRuleSchema.parse(policy.rule);
      const misfits = versions.map((version) => findMisfit(rule, measuresOfVersion(version)));
      const [misfit] = misfits;
      if (rule.enabled && misfit && misfits.every(Boolean)) {
        throw serviceError("in_use.misfit", { policy: policy.name, misfit: issuePhrase(misfit) });
      }
    }
  }
}

export async function findEmbeddingProvider(
  tx: Transaction,
  orgId: string,
  version: EvaluatorVersion,
): Promise<string | undefined> {
  const memory = memoryOf(definitionOf(version));
  return memory && (await loadMemoryOutline(tx, orgId, memory)).settings.embedding?.provider;
}
