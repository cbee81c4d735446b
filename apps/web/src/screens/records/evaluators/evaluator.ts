import type { Evaluator } from "@/client/resources";

export function judgesPairs({ current_version, draft_version }: Evaluator): boolean {
  return (current_version ?? draft_version)?.definition.kind === "pairwise";
}
