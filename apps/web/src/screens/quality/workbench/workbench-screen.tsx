"use client";

import { countOf } from "@crivo/core/values/text";
import { FEWEST_PINNED, MOST_PINNED } from "@crivo/core/workbench/limits";
import { Columns3, Pin, Play } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { EvaluatorDetail, Workbench } from "@/client/resources";
import { useCan } from "@/client/session";
import { Button, NewButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { Dialog, FormDialog } from "@/ui/dialog";
import { Select } from "@/ui/form/controls";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Loaded, NothingYet } from "@/ui/states";
import { useUrlState } from "@/ui/use-url-state";
import { Desk, FILTERS, type Show } from "./desk.tsx";
import { PinDialog } from "./pin-dialog.tsx";
import { JudgeForm } from "./plan-facts.tsx";
import { SummaryTable } from "./summary-table.tsx";
import { lacksOf } from "./variant-actions.tsx";
import { VariantEditor } from "./variant-editor.tsx";
import { UNIT_WORDS } from "./verdict.tsx";

const pinnedIn = ({ counts }: Workbench): number => counts.all;

export function WorkbenchScreen({ name }: { name: string }): ReactNode {
  const [url, setUrl] = useUrlState();
  const show = (Object.keys(FILTERS) as Show[]).find((one) => one === url.get("show")) ?? "all";
  const evaluator = useApi("GET /evaluators/{name}", { name });
  const query = useApi(
    "GET /evaluators/{name}/workbench",
    { name, show, measure: url.get("measure") ?? undefined, variant_id: url.get("variant") ?? undefined },
    { keepPrevious: true, pollWhile: ({ variants }) => variants.some(({ counts }) => counts.queued > 0) },
  );
  const canAct = useCan("configure") && evaluator.data?.state !== "retired";
  const workbench = query.data;
  const wanted = canAct && url.get("from");
  const from = wanted && (workbench?.variants.find(({ id }) => id === wanted) ?? workbench?.variants[0]);

  return (
    <Page
      title="Workbench"
      breadcrumbs={[
        { label: "Inventory", href: paths.inventory() },
        { label: name, href: paths.evaluator(name) },
      ]}
      actions={canAct && workbench && !from && pinnedIn(workbench) > 0 && <Actions name={name} workbench={workbench} />}
    >
      <Loaded query={query} what="the workbench">
        {(loaded) =>
          from ? (
            <VariantEditor
              key={from.id}
              name={name}
              workbench={loaded}
              from={from}
              run={loaded.runs.find(({ id }) => id === url.get("run"))}
              onClose={() => setUrl({ from: null })}
            />
          ) : (
            <Loaded query={evaluator} what="this evaluator">
              {(detail) => <Bench evaluator={detail} workbench={loaded} show={show} canAct={canAct} />}
            </Loaded>
          )
        }
      </Loaded>
    </Page>
  );
}

function Actions({ name, workbench }: { name: string; workbench: Workbench }): ReactNode {
  const [, setUrl] = useUrlState();
  const { unit, variants } = workbench;
  const pinned = pinnedIn(workbench);
  return (
    <>
      <FormDialog
        danger
        title="Clear the workbench"
        description="Its pins, variants and verdicts go. Labels and drafts stay, and so do the marks on runs that a prompt was tuned on."
        trigger={<Button variant="ghost">Clear</Button>}
        submitLabel="Clear workbench"
        onSubmit={() => api("POST /evaluators/{name}/workbench/clear", { name })}
      />
      {pinned < MOST_PINNED && (
        <PinDialog name={name} unit={unit} pinned={pinned} trigger={<Button icon={Pin}>Pin more</Button>} />
      )}
      {pinned >= FEWEST_PINNED && (
        <>
          {variants.some((variant) => lacksOf(variant) > 0) && (
            <Dialog
              title="Judge what is missing"
              description="Every variant judges the runs that are new to it, that failed, or that were stopped."
              trigger={<Button icon={Play}>Judge what is missing</Button>}
            >
              <JudgeForm name={name} />
            </Dialog>
          )}
          <NewButton onClick={() => setUrl({ from: "first" })}>Try a variant</NewButton>
        </>
      )}
    </>
  );
}

type BenchProps = { evaluator: EvaluatorDetail; workbench: Workbench; show: Show; canAct: boolean };

function Bench({ evaluator, workbench, show, canAct }: BenchProps): ReactNode {
  const [, setUrl] = useUrlState();
  const { name } = evaluator;
  const { unit, measure, variants, labelled, providers_at_budget } = workbench;
  const [pinned, noun] = [pinnedIn(workbench), UNIT_WORDS[unit]];
  if (pinned === 0) {
    const trigger = (
      <Button variant="primary" icon={Pin}>
        Pin {noun}s
      </Button>
    );
    return (
      <NothingYet
        framed
        icon={Columns3}
        title="Nothing is pinned yet"
        action={canAct && <PinDialog name={name} unit={unit} pinned={0} trigger={trigger} />}
      >
        Pin {FEWEST_PINNED} to {MOST_PINNED} {noun}s, then try prompts and models on them side by side. What they say
        makes no evaluation and raises no alert.
      </NothingYet>
    );
  }
  const measures = variants[0]?.definition.measures.map((one) => one.name) ?? [];
  return (
    <>
      {pinned < FEWEST_PINNED && <Notice tone="accent">Pin {FEWEST_PINNED - pinned} more to try a variant.</Notice>}
      {providers_at_budget.length > 0 && (
        <Notice tone="warn">
          The daily budget of {providers_at_budget.join(", ")} is spent. Work there waits for midnight in UTC, or a
          higher budget.
        </Notice>
      )}
      <Card
        flush
        title="Variants"
        description={`On ${measure.name}, over ${countOf(pinned, noun)} with ${countOf(labelled, "label")}. Intervals are 95%. Tuning flatters these figures, so calibrate the winner on other ${noun}s.`}
        actions={
          measures.length > 1 && (
            <Select
              aria-label="Measure"
              className="w-44"
              options={measures}
              value={measure.name}
              onChange={({ target }) => setUrl({ measure: target.value })}
            />
          )
        }
      >
        <SummaryTable evaluator={evaluator} workbench={workbench} />
      </Card>
      <Desk name={name} workbench={workbench} show={show} />
    </>
  );
}
