import { selectionSchema } from "@crivo/core/labels/label";
import { countOf } from "@crivo/core/values/text";
import { Scale } from "lucide-react";
import { Fragment, type ReactNode, use } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { EvaluatorDetail } from "@/client/resources";
import { useCan } from "@/client/session";
import { evaluatorCan } from "@/screens/records/evaluators/evaluator";
import { EvaluatorUnit } from "@/screens/records/subjects/subject";
import { ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { type Option, optionsOf, Select } from "@/ui/form/controls";
import { Notice } from "@/ui/notice";
import { Progress } from "@/ui/progress";
import { Loaded, NothingYet } from "@/ui/states";
import { useUrlState } from "@/ui/use-url-state";
import { CasesTable, type Subject } from "./cases-table.tsx";
import { ComparisonCard } from "./comparison-card.tsx";
import { ConfusionMatrix } from "./confusion-matrix.tsx";
import { FigureFacts, FiguresTable, SELECTION_WORDS } from "./figures.tsx";
import { JudgeLabelledDialog } from "./judge-labelled-dialog.tsx";
import { PassRateCard } from "./pass-rate-card.tsx";
import { type Report, SlicesCard } from "./slices-card.tsx";
import { StatusNotice } from "./status.tsx";

/** Clears the chosen cell of the confusion matrix, for when another matrix is shown. */
const NO_CELL = { cases_human: null, cases_judge: null, cases_result: null, cases_page: null };

export function CalibrationTab({ evaluator }: { evaluator: EvaluatorDetail }): ReactNode {
  const { name, versions } = evaluator;
  const ofPairs = evaluatorCan(evaluator, "comparePairs");
  const [url, setUrl] = useUrlState();

  const version =
    versions.find(({ number }) => String(number) === url.get("evaluator_version")) ??
    evaluator.current_version ??
    evaluator.draft_version;
  const measures = version?.measures.map((one) => one.name) ?? [];
  const measure = measures.find((one) => one === url.get("measure")) ?? measures[0];
  const others = versions.filter(
    (one) => one.number !== version?.number && one.measures.some((own) => own.name === measure),
  );
  const against = others.find(({ number }) => String(number) === url.get("compare"))?.number;
  const selection = selectionSchema.safeParse(url.get("selection")).data;
  const subject = { name, evaluator_version: version?.number, measure, selection };
  const query = useApi(
    "GET /evaluators/{name}/calibration",
    { ...subject, slice_by: url.get("slice_by") ?? undefined },
    { keepPrevious: true, pollWhile: ({ gold_labels }) => gold_labels.queued > 0 },
  );

  const choice = (param: string, label: string, value: string | number | undefined, options: Option[]): ReactNode => (
    <Select
      aria-label={label}
      className="max-sm:flex-[1_1_40%] sm:max-w-56"
      options={options}
      value={String(value ?? "")}
      onChange={({ target }) => setUrl({ [param]: target.value || null, ...NO_CELL })}
    />
  );
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {choice(
          "evaluator_version",
          "Version",
          version?.number,
          versions.map(({ number, status }) => ({ value: String(number), label: `v${number} (${status})` })),
        )}
        {choice("measure", "Measure", measure, measures)}
        {choice("selection", "Labels", selection, [
          { value: "", label: "All gold labels" },
          ...optionsOf(SELECTION_WORDS),
        ])}
        {others.length > 0 &&
          !ofPairs &&
          choice("compare", "Compare with", against, [
            { value: "", label: "No comparison" },
            ...others.map(({ number }) => ({ value: String(number), label: `Compare with v${number}` })),
          ])}
      </div>
      <Loaded query={query} what="the calibration">
        {(report) => (
          <>
            <StatusNotice number={report.evaluator_version} calibration={report.calibration} />
            <Backlog name={name} report={report} ofPairs={ofPairs} />
            {/* The key has the other parts fetched again once the queued judgments are in. */}
            <Fragment key={String(report.gold_labels.queued > 0)}>
              <Findings subject={subject} against={against} report={report} ofPairs={ofPairs} />
            </Fragment>
          </>
        )}
      </Loaded>
    </>
  );
}

function Backlog({ name, report, ofPairs }: { name: string; report: Report; ofPairs: boolean }): ReactNode {
  const canJudge = useCan("evaluations:manage") && !ofPairs;
  const { total, not_asked, queued, off_scale, remembered, tuned, rebalanced, unanswered, waiting } =
    report.gold_labels;
  const unit = use(EvaluatorUnit);
  const asked = total - not_asked - off_scale;
  return (
    <>
      {not_asked > 0 && (
        <Notice
          tone="accent"
          actions={canJudge && <JudgeLabelledDialog name={name} evaluator_version={report.evaluator_version} />}
        >
          This version has not judged {countOf(not_asked, `labelled ${unit}`)}.
        </Notice>
      )}
      {queued > 0 && <Progress label="Judging" done={asked - queued} total={asked} />}
      {waiting > 0 && (
        <Notice tone="warn" actions={<ButtonLink href={paths.approvals()}>See Approvals</ButtonLink>}>
          Left out: {countOf(waiting, "label")} that a second person has yet to approve.
        </Notice>
      )}
      {unanswered > 0 && (
        <Notice tone="warn" actions={<ButtonLink href={paths.review()}>Open the queues</ButtonLink>}>
          People skipped, or have not settled, {countOf(unanswered, unit === "execution" ? "run" : unit)} drawn at
          random. The intervals allow for any answer.
        </Notice>
      )}
      {remembered > 0 && (
        <Notice>Left out: {countOf(remembered, "label")} on cases or conversations in this version's memory.</Notice>
      )}
      {tuned > 0 && (
        <Notice>
          Left out: {countOf(tuned, "label")} on runs, cases or conversations that a prompt was tuned on before this
          version was made.
          {rebalanced > 0 &&
            ` Those held more than their share of an earlier version's mistakes, so ${countOf(rebalanced, "other")} went too, or the rest would flatter this one. Label new runs to make up for them.`}
        </Notice>
      )}
      {off_scale > 0 && (
        <Notice>Left out: {countOf(off_scale, "label")} that this version's scale does not hold.</Notice>
      )}
    </>
  );
}

function describeBasis({ labels, counted, effective_judged, severe }: Report["figures"]): string {
  const worth = `They are worth ${countOf(effective_judged, "scored label")}${severe ? ` and ${countOf(severe.effective_labels, "severe case")}` : ""}.`;
  return `From the ${counted} of ${countOf(labels, "gold label")} whose choice is known, weighted by their chance. ${worth} Intervals are 95%.`;
}

type FindingsProps = { subject: Subject; against?: number; report: Report; ofPairs: boolean };

function Findings({ subject, against, report, ofPairs }: FindingsProps): ReactNode {
  const { figures, by_selection, gold_labels, measure } = report;
  if (gold_labels.total === 0) {
    return (
      <NothingYet
        framed
        icon={Scale}
        title={`No ${gold_labels.remembered + gold_labels.tuned > 0 ? "other " : ""}gold labels on ${measure.name} yet`}
      >
        Calibration compares the judge with people. Label executions in a review queue, or send labels by API.
      </NothingYet>
    );
  }
  if (by_selection.every((one) => one.figures.labels === 0)) return null;
  return (
    <>
      <Card title="Against people" description={describeBasis(figures)}>
        <FigureFacts figures={figures} />
      </Card>
      {against !== undefined && <ComparisonCard subject={subject} against={against} />}
      <div className="grid gap-4 xl:grid-cols-2">
        <Card title="Confusion matrix" description="Of all labels, however chosen. Choose a cell to see its cases.">
          <ConfusionMatrix confusion={figures.confusion} />
        </Card>
        {!ofPairs && <PassRateCard subject={subject} />}
      </div>
      <Card
        flush
        title="How the labels were chosen"
        description="Targeted labels can make a judge look better or worse than it is, so they give no figures."
      >
        <FiguresTable
          label="Labels by choice"
          heading="Chosen"
          groups={by_selection
            .filter((one) => one.selection === "random" || one.figures.labels > 0)
            .map((one) => ({ name: SELECTION_WORDS[one.selection], figures: one.figures }))}
        />
      </Card>
      <SlicesCard report={report} />
      <CasesTable subject={subject} />
    </>
  );
}
