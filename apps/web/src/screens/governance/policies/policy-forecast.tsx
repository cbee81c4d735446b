import type { Chances } from "@crivo/core/forecast/chances";
import type { Forecast } from "@crivo/core/forecast/forecast-policy";
import type { PolicyRule } from "@crivo/core/policies/policy";
import { formatChance, formatShare } from "@crivo/core/values/numbers";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import { Notice } from "@/ui/notice";
import { type Column, Table } from "@/ui/table/table";
import { TextLink } from "@/ui/text-link";

type Case = Forecast["cases"][number];

const VERSION: Column<Case> = {
  header: "Version",
  cell: ({ version, true_rate }) => (
    <>
      <p className="font-medium">{version === "good" ? "Good" : "Bad"}</p>
      <p className="text-muted text-xs">{formatShare(true_rate)} bad runs</p>
    </>
  ),
};

/** A chance that is a mistake for one kind of version stands out once it is over this. */
const NOTABLE = 0.05;

function chanceColumn(header: string, outcome: keyof Chances, wrongFor: Case["version"]): Column<Case> {
  return {
    header,
    align: "right",
    hideBelow: outcome === "ever_passed" ? "sm" : undefined,
    cell: ({ version, unreviewed, reviewed }) => {
      const [chance, ifReviewed] = [unreviewed[outcome], (reviewed ?? unreviewed)[outcome]];
      return (
        <>
          <p className={version === wrongFor && chance > NOTABLE ? "font-medium text-bad" : undefined}>
            {formatChance(chance)}
          </p>
          {Math.abs(ifReviewed - chance) >= 0.01 && (
            <p className="text-muted text-xs">{formatChance(ifReviewed)} with reviews</p>
          )}
        </>
      );
    },
  };
}

const AT_A_GATE = [
  VERSION,
  chanceColumn("Passed", "passed", "bad"),
  chanceColumn("Stopped", "stopped", "good"),
  chanceColumn("Not yet proven", "unproven", "good"),
  chanceColumn("Passed if asked early", "ever_passed", "bad"),
];
const WITHOUT_A_GATE = [VERSION, chanceColumn("Fires", "stopped", "good")];

export function PolicyForecast({ forecast, rule }: { forecast: Forecast; rule: PolicyRule }): ReactNode {
  const { message, cases, grounds, is_assumed, judge } = forecast;
  return (
    <>
      {is_assumed ? <Notice tone="warn">{message}</Notice> : <p className="font-medium">{message}</p>}
      {cases.length > 0 && (
        <Table label="Forecast" columns={rule.action === "block" ? AT_A_GATE : WITHOUT_A_GATE} rows={cases} />
      )}
      <div className="wrap-anywhere space-y-1 text-muted text-xs">
        {grounds.map((ground) => (
          <p key={ground}>{ground}</p>
        ))}
        {judge && <p>With reviews, people label every flagged run and resolve the alerts that were false.</p>}
      </div>
    </>
  );
}

/** What a judge's risk policy rests on, and what the step from its verdicts to the truth takes. */
export function BasisNotice({ forecast, rule }: { forecast: Forecast; rule: PolicyRule }): ReactNode {
  const { judge, labels_needed, agent } = forecast;
  if (!rule.risk || !judge || labels_needed === null) return null;
  const isMeasured = judge.catches.source === "measured" && judge.false_alarms.source === "measured";
  const isJudged = rule.risk.basis === "judged";
  return (
    <Notice
      tone={isJudged || isMeasured ? "neutral" : "warn"}
      title={`This judge is ${isMeasured ? "measured" : "not measured yet"}${agent === null ? "" : ` on ${agent}`}`}
    >
      <p>
        {isJudged && "A pass will say that the judge is unchecked. To bound what really happens, choose “in truth”. "}
        {isMeasured
          ? "On the truth, the gate allows for its errors, and reviewing a version's flagged runs narrows the bounds."
          : `On the truth, a version needs at least ${countOf(labels_needed, "label")} drawn at random, which the gate asks for. They measure the judge for later versions too.`}{" "}
        People have labelled {judge.catches.labels} bad and {countOf(judge.false_alarms.labels, "good run")} that count.{" "}
        <TextLink href={paths.evaluator(rule.evaluator, { tab: "calibration" })}>See its calibration</TextLink>
      </p>
    </Notice>
  );
}
