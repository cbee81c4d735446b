import { isCast } from "@crivo/core/panels/vote";
import type { Transaction } from "#platform/database/connect";
import type { Judgment } from "./judge-once.ts";

/**
 * The `answering_model` of each evaluation that a panel has judged, by its id. Series and rollouts start anew where it
 * changes, so it must not depend on who was asked: it is the first member's model, joined by the newest model of each
 * other member whose model has ever changed.
 */
export async function namePanels(tx: Transaction, judgments: Judgment[]): Promise<Map<string, string>> {
  const judged = judgments.filter(({ panel, next }) => panel && next.kind === "judged");
  if (judged.length === 0) return new Map();
  const known = await tx.answeringModel.findMany({
    where: { evaluator_version_id: { in: judged.map(({ evaluation }) => evaluation.evaluator_version_id) } },
    orderBy: [{ first_seen_at: "asc" }, { model: "asc" }],
  });
  const names = judged.flatMap(({ evaluation, panel }) => {
    const cast = (panel?.votes ?? []).filter(isCast);
    const seen = [
      ...known.filter(({ evaluator_version_id }) => evaluator_version_id === evaluation.evaluator_version_id),
      ...cast.flatMap(({ member, answering_model: model }) => (model ? { member, model } : [])),
    ];
    const modelsOf = (at: number): string[] => [
      ...new Set(seen.flatMap(({ member, model }) => (member === at ? model : []))),
    ];
    const first = cast.find(({ member }) => member === 0)?.answering_model ?? modelsOf(0).at(-1);
    const others = [...new Set(seen.map(({ member }) => member))].filter((member) => member > 0).sort();
    const changed = others.flatMap((member) => modelsOf(member).slice(1).slice(-1));
    const name = [first ?? [], changed].flat().join(" + ").slice(0, 200).toWellFormed();
    return name ? [[evaluation.id, name] as const] : [];
  });
  return new Map(names);
}
