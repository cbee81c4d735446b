import { countOf, formatShare, type Words } from "./english.ts";

export const CALIBRATION = {
  "calibration.of_measure": (p: { measure: string; lack: Words }) => `${p.measure}: ${p.lack}`,
  "calibration.few_labels": (p: { judged: number; needed: number }) =>
    `judged ${p.judged} of the ${countOf(p.needed, "gold label")} needed.`,
  "calibration.no_kappa": "kappa is unknown, as all labels and scores are alike. Label other cases.",
  "calibration.low_kappa": (p: { kappa: number; limit: number }) => `kappa is ${p.kappa}, and must reach ${p.limit}.`,
  "calibration.few_uncommon": (p: { uncommon: number; needed: number }) =>
    `kappa needs ${countOf(p.needed, "label")} other than the commonest value, and has ${p.uncommon}.`,
  "calibration.few_severe": (p: { labels: number; needed: number }) =>
    `tried on ${p.labels} of the ${countOf(p.needed, "severe case")} needed.`,
  "calibration.low_recall": (p: { caught: number; percent: boolean; labels: number; limit: number }) =>
    `caught ${p.caught}${p.percent ? "%" : ""} of ${countOf(p.labels, "severe case")}, and must catch ${formatShare(p.limit)}.`,
  "calibration.unanswered": (p: { runs: number }) =>
    `it depends on ${countOf(p.runs, "run")} drawn at random that people skipped or have not settled. Label those.`,
  "calibration.unseen": (p: { part: string }) => `the random labels lack ${p.part}. Label some of those at random too.`,
  "calibration.uncounted": (p: { labels: number }) =>
    `left out ${countOf(p.labels, "label")} not known to be a fair choice of runs.`,
  "calibration.outdated": (p: { labels: number }) =>
    `left out ${countOf(p.labels, "label")} on runs that were judged before another model answered. Label newer runs, or make a version that names the model and have it judge these.`,
  "calibration.not_judged": (p: { runs: number }) =>
    `this version has yet to judge ${countOf(p.runs, "labelled run")}.`,
  "calibration.judge": (p: { evaluator: string; version: number; calibrated: boolean }) =>
    `Version ${p.version} of "${p.evaluator}" is ${p.calibrated ? "" : "not "}calibrated.`,
  "calibration.label_more":
    "Have people work a review queue, which draws runs at random until there are enough, or import labels that were chosen at random or by class. Then have this version judge them.",
};
