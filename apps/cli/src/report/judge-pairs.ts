import { type Contents, detach } from "@crivo/core/attachments/detach";
import type { PairwiseDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import type { ProviderEntry } from "@crivo/core/governance/governance-file";
import { canBeJudged, contenderOf } from "@crivo/core/pairwise/contender";
import { ORDERS } from "@crivo/core/pairwise/orders";
import { type PairResult, type PairwiseReport, reportOnPairs } from "@crivo/core/pairwise/report";
import { digestOf } from "@crivo/core/values/digest";
import { inLanes } from "@crivo/core/values/in-lanes";
import { countOf } from "@crivo/core/values/text";
import { judgeOfOneOrder, toOrderVerdict } from "@crivo/judges/pairwise/pair-verdict";
import { renderPair } from "@crivo/judges/pairwise/render-pair";
import { readGraders } from "../project/read-graders.ts";
import { connectJudge } from "../run/ask-judge.ts";
import { CliError } from "../terminal/cli-error.ts";
import { printAside } from "../terminal/print.ts";
import { createProgress } from "../terminal/progress.ts";
import { type MatchedRuns, matchRuns, type Sides } from "./match-runs.ts";
import { openPairsFile, type PairsFile } from "./pairs-file.ts";
import type { Standard } from "./read-side.ts";

export const PAIRS_FILE = "pairs.jsonl";

export type PairwiseOptions = { pairwise?: string; pairs?: string };
type PairwiseJudge = { name: string; definition: PairwiseDefinition; provider: ProviderEntry };

export async function readPairwiseJudges({ pairwise, pairs }: PairwiseOptions): Promise<PairwiseJudge[]> {
  if (!pairwise && pairs) throw new CliError("bad_usage", "--pairs needs --pairwise, which names the judge.");
  if (!pairwise) return [];
  const judges = (await readGraders(pairwise)).flatMap(({ name, definition, providers: [provider] = [] }) =>
    can(definition, "comparePairs") && provider ? [{ name, definition, provider }] : [],
  );
  if (judges.length === 0)
    throw new CliError("bad_usage", `--pairwise: ${pairwise} has no evaluator of the kind pairwise.`);
  return judges;
}

export async function judgePairs(
  judges: readonly PairwiseJudge[],
  sides: Sides,
  { cases, charter }: Standard,
  { pairs: path = PAIRS_FILE }: PairwiseOptions,
): Promise<PairwiseReport[]> {
  if (judges.length === 0) return [];
  const file = await openPairsFile(path);
  const matched = matchRuns(sides, cases);
  const manifests = { baseline: [], candidate: [charter?.system_under_test] };
  const reports: PairwiseReport[] = [];
  for (const judge of judges) {
    const { results, models, asked, firstError } = await askAboutAll(judge, matched, file);
    printAside(`${judge.name}: asked ${countOf(asked, "order")}. Its calls are kept in ${path}.`);
    const report = reportOnPairs(results, { evaluator: judge.name, judge_models: [...models], manifests });
    if (firstError) report.warnings.push(`The first failure was at ${firstError} Run the same command to ask again.`);
    reports.push(report);
  }
  return reports;
}

type Asked = { results: PairResult[]; models: Set<string>; asked: number; firstError?: string };

async function askAboutAll(
  { name, definition, provider }: PairwiseJudge,
  matched: MatchedRuns[],
  file: PairsFile,
): Promise<Asked> {
  const ask = connectJudge(judgeOfOneOrder(definition), provider);
  const found: Asked = { results: [], models: new Set([definition.model]), asked: 0 };
  const showProgress = createProgress();

  await inLanes(
    matched.entries(),
    provider.concurrency,
    async ([index, { case_id, trial, split, baseline, candidate }], stop) => {
      const sides = { baseline: baseline && contenderOf(baseline), candidate: candidate && contenderOf(candidate) };
      const result: PairResult = { case_id, split, ...sides, winners: {}, has_failed: false };
      found.results[index] = result;
      if (!baseline || !candidate || !canBeJudged(sides.baseline, sides.candidate)) return;
      const fail = (message: string): void => {
        result.has_failed = true;
        found.firstError ??= `${case_id}: ${message.replace(/\.?$/, ".")}`;
      };
      if (baseline.case_digest && candidate.case_digest && baseline.case_digest !== candidate.case_digest)
        return fail("The case changed between the two versions' runs.");
      const contents: Contents = new Map();
      const rendered = renderPair(definition, detach({ baseline, candidate }, contents));
      if (!rendered.ok) return fail(rendered.message);

      for (const order of ORDERS) {
        const { messages, truncations } = rendered.prompts[order];
        const digest = digestOf({ definition, case_id, trial, order, messages });
        let call = file.answered.get(digest);
        if (!call) {
          showProgress(`${name}: pair ${index + 1} of ${matched.length}`);
          const { evidence, ...answer } = await ask(messages, stop, contents);
          const said = "verdict" in answer ? toOrderVerdict(order, answer.verdict) : { winner: null, ...answer };
          call = { digest, winner: said.winner, answering_model: evidence.attempts.at(-1)?.answering_model ?? null };
          file.keep({ evaluator: name, case_id, trial, order, ...call, ...said, truncations, ...evidence });
          found.asked++;
          if ("error" in answer) fail(answer.error);
        }
        if (!call.winner) return;
        result.winners[order] = call.winner;
        if (call.answering_model) found.models.add(call.answering_model);
      }
    },
  );
  return found;
}
