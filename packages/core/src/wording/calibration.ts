import { count, number, share, t, when, words } from "./template.ts";

export const CALIBRATION = {
  "calibration.of_measure": t`${"measure"}: ${words("lack")}`,
  "calibration.few_labels": t`judged ${number("judged")} of the ${count("needed", "gold label")} needed.`,
  "calibration.no_kappa": "kappa is unknown, as all labels and scores are alike. Label other cases.",
  "calibration.low_kappa": t`kappa is ${number("kappa")}, and must reach ${number("limit")}.`,
  "calibration.few_uncommon": t`kappa needs ${count("needed", "label")} other than the commonest value, and has ${number("uncommon")}.`,
  "calibration.few_severe": t`tried on ${number("labels")} of the ${count("needed", "severe case")} needed.`,
  "calibration.low_recall": t`caught ${number("caught")}${when("percent", "%")} of ${count("labels", "severe case")}, and must catch ${share("limit")}.`,
  "calibration.unanswered": t`it depends on ${count("runs", "run")} drawn at random that people skipped or have not settled. Label those.`,
  "calibration.unseen": t`the random labels lack ${words("part")}. Label some of those at random too.`,
  "calibration.uncounted": t`left out ${count("labels", "label")} not known to be a fair choice of runs.`,
  "calibration.outdated": t`left out ${count("labels", "label")} on runs that were judged before another model answered. Label newer runs, or make a version that names the model and have it judge these.`,
  "calibration.not_judged": t`this version has yet to judge ${count("runs", "labelled run")}.`,
  "calibration.judge": t`Version ${number("version")} of "${"evaluator"}" is ${when("calibrated", "", "not ")}calibrated.`,
  "calibration.label_more":
    "Have people work a review queue, which draws runs at random until there are enough, or import labels that were chosen at random or by class. Then have this version judge them.",
};
