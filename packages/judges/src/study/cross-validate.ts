import type { JudgeDefinition } from "@crivo/core/evaluators/definition";
import { type Measure, readScore, type Scores } from "@crivo/core/evaluators/measure";
import type { Execution } from "@crivo/core/executions/execution";
import { differ } from "@crivo/core/memory/make-episode";
import type { Episode, Guideline, Memory } from "@crivo/core/memory/memory";
import { assignFolds, groupSiblings } from "@crivo/core/study/folds";
import { ARMS, type Arm, type MeasureResult } from "@crivo/core/study/result";
import { summarizeMeasure } from "@crivo/core/study/summarize";
import { inLanes } from "@crivo/core/values/in-lanes";
import type { Distillation } from "../memory/distil.ts";
import { groupIntoCases, indexMemory, type MemoryIndex, type RememberedCase } from "../memory/recall.ts";
import { renderWithMemory } from "../memory/render-with-memory.ts";
import type { RenderResult } from "../types.ts";

/** One labelled execution. */
export type StudyCase = { episodes: RememberedCase; group: string; fold: number };

/** The memory's own guidelines are no part of it, since they were drawn from every label. */
export type StudyPlan = { definition: JudgeDefinition; settings: Memory["settings"]; cases: StudyCase[] };

export type StudyJudgment = { arm: Arm; subject: StudyCase; render(execution: Execution): RenderResult };

/** The calls that a study needs. Either ends it by throwing. */
export type StudyModels = {
  distil(fold: number, distillation: Distillation): Promise<Guideline[]>;
  /** Null if it gave no verdict. */
  judge(judgment: StudyJudgment): Promise<Scores | null>;
  lanes: number;
};

/** Leaves out erased episodes, and labels that the judge's measures no longer admit. */
export function planStudy(definition: JudgeDefinition, { settings, episodes }: Memory): StudyPlan {
  const isUsable = ({ input, measure, value }: Episode): boolean =>
    input !== null && definition.measures.some((one) => one.name === measure && readScore(one, value) !== undefined);
  const usable = episodes.filter(isUsable).sort((a, b) => (a.label_id < b.label_id ? -1 : 1));
  const labelled = groupIntoCases(usable);
  const groups = groupSiblings(labelled.map((own) => own.flatMap(({ sibling_keys }) => sibling_keys)));
  const folds = assignFolds(groups);
  const cases = groups.map((group, at) => ({
    episodes: labelled[at] as RememberedCase,
    group,
    fold: folds.get(group) as number,
  }));
  return { definition, settings, cases };
}

export function foldsOf({ cases }: StudyPlan): { fold: number; heldOut: StudyCase[]; training: StudyCase[] }[] {
  return [...Map.groupBy(cases, ({ fold }) => fold)].map(([fold, heldOut]) => ({
    fold,
    heldOut,
    training: cases.filter((one) => one.fold !== fold),
  }));
}

export function renderArm(
  definition: JudgeDefinition,
  index: MemoryIndex,
  arm: Arm,
  subject: StudyCase,
): StudyJudgment["render"] {
  return (execution) => {
    // An episode's vector is that of its execution as a query, so a study embeds nothing.
    const { method, guidelines, cases } = index.recall(execution, subject.episodes[0].vector);
    return renderWithMemory(definition, execution, {
      method,
      guidelines: arm === "guidelines" || arm === "both" ? guidelines : [],
      cases: arm === "episodes" || arm === "both" ? cases : [],
    });
  };
}

/** Judges each case in every arm, with a memory that is made from the other folds alone. */
export async function crossValidate(plan: StudyPlan, models: StudyModels): Promise<MeasureResult[]> {
  const { definition, settings, cases } = plan;
  const given = new Map(ARMS.map((arm) => [arm, new Map<StudyCase, Scores | null>()]));
  const judgeAll = (subjects: StudyCase[], arm: Arm, index: MemoryIndex): Promise<void> =>
    inLanes(subjects.values(), models.lanes, async (subject) => {
      const scores = await models.judge({ arm, subject, render: renderArm(definition, index, arm, subject) });
      given.get(arm)?.set(subject, scores);
    });
  const scoreOf = (arm: Arm, subject: StudyCase, measure: string): Scores[string] =>
    given.get(arm)?.get(subject)?.[measure] ?? null;

  /** A stored mark may come from an earlier aligned version, which had seen the labels that are held out now. */
  const markAfresh = (subject: StudyCase): Episode[] =>
    subject.episodes.map((episode) => {
      const measure = definition.measures.find(({ name }) => name === episode.measure) as Measure;
      const judge_value = episode.judge_value === null ? null : scoreOf("none", subject, measure.name);
      const judge_was_wrong = judge_value === null ? null : differ(measure, episode.value, judge_value);
      return { ...episode, judge_value, judge_was_wrong };
    });

  await judgeAll(cases, "none", await indexMemory({ settings, guidelines: [], episodes: [] }));
  for (const { fold, heldOut, training } of foldsOf(plan)) {
    const episodes = training.flatMap(markAfresh);
    const guidelines = await models.distil(fold, { definition, settings, episodes, known: [] });
    const index = await indexMemory({ settings, guidelines, episodes });
    for (const arm of ARMS) if (arm !== "none") await judgeAll(heldOut, arm, index);
  }

  return definition.measures.map((measure) => {
    const observations = cases.flatMap((subject) => {
      const label = subject.episodes.find((episode) => episode.measure === measure.name);
      const scores = Object.fromEntries(ARMS.map((arm) => [arm, scoreOf(arm, subject, measure.name)]));
      return label ? [{ group: subject.group, gold: label.value, scores }] : [];
    });
    return summarizeMeasure(measure, observations);
  });
}
