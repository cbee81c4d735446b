"use client";

import { countOf } from "@crivo/core/values/text";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { invalidInput } from "@/client/api-error";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Experiment } from "@/client/resources";
import { ButtonLink, SubmitButton } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Form } from "@/ui/form/form";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { useUrlState } from "@/ui/use-url-state";
import { GateFields } from "./gate-fields.tsx";
import { PlanFacts, PlanReview } from "./plan-card.tsx";
import { type PlanDraft, type PlanEditing, type PlanRequest, readPlanDraft, toPlanDraft } from "./plan-draft.ts";
import { CharterFields, ComparisonFields, SimulatorFields } from "./plan-fields.tsx";

export function NewExperimentScreen(): ReactNode {
  const [url] = useUrlState();
  const from = url.get("from");
  const earlier = useApi("GET /experiments/{id}", { id: from ?? "" }, { enabled: from !== null });
  const asked = Object.fromEntries(
    ["agent", "baseline", "candidate", "dataset"].map((name) => [name, url.get(name) ?? ""]),
  );
  return (
    <Page
      title="New experiment"
      description="Say what would count as better before anything runs. Registering freezes the plan; changing anything then takes a new experiment."
      breadcrumbs={[{ label: "Experiments", href: paths.experiments() }]}
    >
      {from ? (
        <Loaded query={earlier} what="the earlier experiment">
          {(experiment) => <PlanForm key={from} initial={toPlanDraft(experiment, true)} />}
        </Loaded>
      ) : (
        <PlanForm initial={toPlanDraft(asked, false)} />
      )}
    </Page>
  );
}

function PlanForm({ initial }: { initial: PlanDraft }): ReactNode {
  const [draft, setDraft] = useState(initial);
  const editing: PlanEditing = {
    draft,
    edit: (change) => setDraft((was) => ({ ...was, ...change })),
    bind: (name) => ({
      name,
      value: draft.fields[name],
      onChange: ({ target: { value } }) => setDraft((was) => ({ ...was, fields: { ...was.fields, [name]: value } })),
    }),
  };
  const review = useMutation({
    async mutationFn() {
      const { request, issues } = readPlanDraft(draft);
      if (issues.length > 0) throw invalidInput(issues);
      return { request, plan: await api("POST /experiments", { ...request, dry_run: true }) };
    },
  });
  return (
    <div className="max-w-4xl">
      <Form onSubmit={() => review.mutate()} error={review.error}>
        <ComparisonFields {...editing} />
        <SimulatorFields {...editing} />
        <CharterFields {...editing} />
        <GateFields {...editing} />
        <div className="flex flex-wrap items-center gap-2">
          <SubmitButton busy={review.isPending}>Review the plan</SubmitButton>
          <ButtonLink href={paths.experiments()}>Cancel</ButtonLink>
          {review.error && <span className="text-bad">Not reviewed. The reason is above.</span>}
        </div>
      </Form>
      {review.data && <FreezeDialog {...review.data} onClose={review.reset} />}
    </div>
  );
}

type FreezeDialogProps = { request: PlanRequest; plan: Experiment; onClose: () => void };

function FreezeDialog({ request, plan, onClose }: FreezeDialogProps): ReactNode {
  const router = useRouter();
  const register = async (): Promise<void> => {
    // Exactly what was reviewed, even if a newer version of the dataset or of an evaluator has come since.
    const evaluators = plan.evaluators.map(({ name, version }) => ({ name, version }));
    const { id } = await api("POST /experiments", { ...request, dataset_version: plan.dataset_version, evaluators });
    router.push(paths.experiment(id));
  };
  const holdout = plan.splits.includes("holdout") ? " It counts as one use of the holdout." : "";
  return (
    <FormDialog
      wide
      title="Freeze this plan?"
      description={`It takes ${countOf(plan.progress.planned, "run")} of the agent.${holdout}`}
      submitLabel="Register experiment"
      onSubmit={register}
      onClose={onClose}
    >
      <PlanReview experiment={plan} />
      <PlanFacts experiment={plan} />
    </FormDialog>
  );
}
