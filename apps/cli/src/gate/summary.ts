import { appendFileSync } from "node:fs";
import type { GateAnswer } from "@crivo/core/gate/answer";
import { restates } from "@crivo/core/gate/findings";
import type { RiskReport } from "@crivo/core/gate/risk";
import { CliError } from "../terminal/cli-error.ts";
import { toMarkdownText } from "../terminal/markdown.ts";
import { printAside } from "../terminal/print.ts";
import { summarize } from "./describe-answer.ts";
import { listPremises } from "./describe-findings.ts";

const premisesOf = (risk: RiskReport): string[] =>
  listPremises(risk).map(([label, text]) => `  ${label}: ${toMarkdownText(text)}`);

function describeInMarkdown(answer: GateAnswer, promote: boolean): string[] {
  const { verdict, reasons, waivers = [], risks = [], decision_id } = answer;
  return [
    `### ${verdict.toUpperCase()}: ${toMarkdownText(summarize(answer, promote))}`,
    // Each line starts with text of ours, so that a user's can't start a block.
    ...reasons.flatMap((reason, index) => [
      `- **Reason ${index + 1}:** ${toMarkdownText(`${reason.message} ${reason.code}`)}`,
      ...risks.filter((risk) => restates(reason, risk)).flatMap(premisesOf),
      `  To clear it: ${toMarkdownText(reason.remedy)}`,
    ]),
    ...(answer.allowed ? risks : []).flatMap((risk) => [
      `- **Policy** ${toMarkdownText(`"${risk.policy}": ${risk.message}`)}`,
      ...premisesOf(risk),
    ]),
    ...waivers.map(({ message }) => `- **Not judged:** ${toMarkdownText(message)}`),
    decision_id ? `Decision ${toMarkdownText(decision_id)}` : "The decision could not be stored.",
  ];
}

/** Adds the answer to a Markdown file, or why there is none. A file that can't be written stops it before it asks. */
export async function withSummary(file: string, promote: boolean, ask: () => Promise<GateAnswer>): Promise<GateAnswer> {
  const append = (blocks: string[]): string | undefined => {
    try {
      appendFileSync(file, blocks.map((block) => `\n${block}\n`).join(""));
      return undefined;
    } catch (error) {
      return `--summary: ${file} can't be written (${(error as NodeJS.ErrnoException).code}).`;
    }
  };
  const unwritable = append([]);
  if (unwritable) throw new CliError("bad_usage", unwritable);

  try {
    const answer = await ask();
    // By now the version may have moved, so the exit code must stay the verdict's.
    const failure = append(describeInMarkdown(answer, promote));
    if (failure) printAside(failure);
    return answer;
  } catch (error) {
    append(["### ERROR: the gate gave no answer.", `Cause: ${toMarkdownText((error as Error).message)}`]);
    throw error;
  }
}
