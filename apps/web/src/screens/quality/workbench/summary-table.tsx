import { modelsOf } from "@crivo/core/panels/members";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import type { EvaluatorDetail, Workbench } from "@/client/resources";
import { Badge } from "@/ui/badge";
import { Progress } from "@/ui/progress";
import { actionColumn } from "@/ui/table/columns";
import { type Column, Table } from "@/ui/table/table";
import { TextLink } from "@/ui/text-link";
import { useUrlState } from "@/ui/use-url-state";
import { Duration, Money, Muted } from "@/ui/values";
import type { Show } from "./desk.tsx";
import { VariantActions } from "./variant-actions.tsx";
import type { Variant } from "./verdict.tsx";

const percent = (share: number): string => `${Math.round(share * 100)}%`;

function TwoLines({ children, below }: { children: ReactNode; below: ReactNode }): ReactNode {
  return (
    <div className="whitespace-nowrap py-1.5 tabular-nums">
      <div>{children}</div>
      <div className="text-muted text-xs">{below}</div>
    </div>
  );
}

/** A count that opens the rows behind it. */
function Opens({ variant, show, children }: { variant: Variant; show: Show; children: ReactNode }): ReactNode {
  const [, setUrl] = useUrlState();
  return (
    <button
      type="button"
      className="min-h-6 rounded-xs hover:underline"
      onClick={() => setUrl({ show, variant: variant.id })}
    >
      {children}
    </button>
  );
}

function Verdicts({ variant }: { variant: Variant }): ReactNode {
  const { scored, abstained, error, queued, stopped, not_judged } = variant.counts;
  const done = scored + abstained + error;
  if (queued > 0)
    return (
      <div className="w-28">
        <Progress label="Judging" done={done} total={done + queued} />
      </div>
    );
  const rest = [
    abstained > 0 && `${abstained} abstained`,
    stopped > 0 && `${stopped} stopped`,
    not_judged > 0 && `${not_judged} not judged`,
  ];
  return (
    <TwoLines below={rest.filter(Boolean).join(", ")}>
      {scored} scored{" "}
      {error > 0 && (
        <Opens variant={variant} show="errors">
          <Badge tone="bad">{countOf(error, "error")}</Badge>
        </Opens>
      )}
    </TwoLines>
  );
}

function Agreement({ variant, labelled }: { variant: Variant; labelled: number }): ReactNode {
  const { share, agreed, n } = variant.agreement;
  if (!variant.comparable) return <Muted>Another scale</Muted>;
  if (!share) return <Muted>{labelled === 0 ? "No labels yet" : "No scores yet"}</Muted>;
  return (
    <TwoLines below={`${agreed} of ${n}${n < labelled ? `, and ${labelled - n} unscored` : ""}`}>
      <Opens variant={variant} show="disagreements">
        <span className="font-semibold">{percent(share.estimate)}</span>{" "}
        <Muted>{`${percent(share.low)} to ${percent(share.high)}`}</Muted>
      </Opens>
    </TwoLines>
  );
}

export function SummaryTable({
  evaluator,
  workbench,
}: {
  evaluator: EvaluatorDetail;
  workbench: Workbench;
}): ReactNode {
  const { variants, labelled } = workbench;
  const [first] = variants;
  if (!first) return null;
  const columns: Column<Variant>[] = [
    // First, so that it stays in reach where the table scrolls sideways.
    actionColumn(
      "Actions",
      (variant) => (
        <div className="-mx-2 w-7">
          <VariantActions evaluator={evaluator} variant={variant} first={first} />
        </div>
      ),
      { align: undefined },
    ),
    {
      header: "Variant",
      cell: (variant) => (
        <div className="wrap-anywhere min-w-24 py-1.5">
          <span className="font-medium">{variant.name}</span>{" "}
          {variant === first ? (
            <Badge tone={evaluator.current_version ? "good" : "warn"}>
              {evaluator.current_version ? "Current" : "Draft"}
            </Badge>
          ) : (
            variant.evaluator_version !== null && (
              <TextLink
                className="text-xs underline"
                href={paths.evaluator(evaluator.name, { version: String(variant.evaluator_version) })}
              >
                Saved as v{variant.evaluator_version}
              </TextLink>
            )
          )}
          <p className="text-muted text-xs">
            {modelsOf(variant.definition)
              .map(({ model }) => model)
              .join(" + ")}
          </p>
        </div>
      ),
    },
    { header: "Agreement with labels", cell: (variant) => <Agreement variant={variant} labelled={labelled} /> },
    {
      header: `Labels beside ${first.name}`,
      cell: (variant) =>
        variant !== first &&
        variant.agreement.n > 0 && (
          <span className="whitespace-nowrap">{`${variant.agreement.fixed} fixed, ${variant.agreement.broken} broken`}</span>
        ),
    },
    {
      header: "Flips",
      cell: (variant) => {
        const { compared, higher, lower } = variant.flips;
        if (compared === 0) return null;
        return (
          <TwoLines below={`${higher} higher, ${lower} lower`}>
            <Opens variant={variant} show="flips">{`${higher + lower} of ${compared}`}</Opens>
          </TwoLines>
        );
      },
    },
    { header: "Verdicts", cell: (variant) => <Verdicts variant={variant} /> },
    {
      header: "Cost a run",
      align: "right",
      cell: ({ cost_per_run_usd, spent_usd }) => (
        <TwoLines
          below={
            <>
              <Money value={spent_usd} /> spent
            </>
          }
        >
          <Money value={cost_per_run_usd} />
        </TwoLines>
      ),
    },
    { header: "Median time", align: "right", cell: ({ median_ms }) => <Duration value={median_ms} /> },
  ];
  return (
    <Table
      label="Variants"
      columns={columns}
      rows={variants}
      rowKey={(one) => (one === first ? "first" : String(one.id))}
    />
  );
}
