import { judgeDefinitionSchema } from "@crivo/core/evaluators/definition";
import { checkAgainst } from "@crivo/core/values/issues";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { invalidInput } from "@/client/api-error";
import { useApi, useApiAll, useDryRun } from "@/client/hooks";
import type { Workbench } from "@/client/resources";
import { viewOf } from "@/screens/quality/evaluators/kinds";
import { Button, SubmitButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { TextField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { Loaded } from "@/ui/states";
import { mayLeave } from "@/ui/unsaved-work";
import { useSettled } from "@/ui/use-settled";
import { Muted } from "@/ui/values";
import { PlanFacts } from "./plan-facts.tsx";
import { RunPanel } from "./run-panel.tsx";
import type { Run, Variant } from "./verdict.tsx";

const ROUTE = "POST /evaluators/{name}/workbench/variants";

type Props = { name: string; workbench: Workbench; from: Variant; run: Run | undefined; onClose(): void };

function unusedName({ variants }: Workbench): string {
  const names = Array.from({ length: 26 }, (_, at) => `Variant ${String.fromCharCode(65 + at)}`);
  return names.find((one) => !variants.some(({ name }) => name === one)) ?? "";
}

/** The evaluator's own fields, beside the estimate and the run that was being looked at. */
export function VariantEditor({ name, workbench, from, run, onClose }: Props): ReactNode {
  const { Fields, toDraft, fromDraft } = viewOf(from.definition);
  const [draft, setDraft] = useState(() => toDraft(from.definition));
  const [variant, setVariant] = useState(() => unusedName(workbench));
  const providers = useApiAll("GET /providers", {});
  const preview = useApi("POST /evaluators/preview", { definition: from.definition });
  const definition = checkAgainst(judgeDefinitionSchema, fromDraft(draft));
  const settled = useSettled(definition.ok ? { name, variant, definition: definition.value } : null);
  const plan = useDryRun(ROUTE, settled as NonNullable<typeof settled>, settled !== null);
  const start = useMutation({
    async mutationFn() {
      if (!definition.ok) throw invalidInput(definition.issues);
      await api(ROUTE, { name, variant, definition: definition.value });
    },
    onSuccess: onClose,
  });

  return (
    <Form onSubmit={() => start.mutate()} error={start.error} issuePrefix="definition.">
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,3fr)_minmax(22rem,2fr)]">
        <div className="min-w-0 space-y-4">
          <Loaded query={providers} what="the providers">
            {(all) => (
              <Fields
                draft={draft}
                onChange={(changes) => setDraft({ ...draft, ...changes } as typeof draft)}
                providers={all}
                variables={preview.data?.variables ?? []}
              />
            )}
          </Loaded>
        </div>
        <div className="min-w-0 space-y-4 lg:sticky lg:top-4 lg:max-h-[calc(100dvh-2rem)] lg:overflow-y-auto">
          <Card title={`A variant of ${from.name}`}>
            <TextField
              name="variant"
              label="Name"
              value={variant}
              onChange={({ target }) => setVariant(target.value)}
            />
            <div role="status" className="min-h-10 space-y-3">
              {plan.data ? (
                <PlanFacts plan={plan.data} />
              ) : (
                <Muted>
                  {plan.error?.message ?? (settled ? "Estimating the cost…" : "Some field is not valid yet.")}
                </Muted>
              )}
            </div>
            <div className="flex justify-end gap-2">
              <Button onClick={() => mayLeave() && onClose()}>Cancel</Button>
              <SubmitButton busy={start.isPending}>Try it</SubmitButton>
            </div>
          </Card>
          {run && <RunPanel name={name} workbench={workbench} run={run} />}
        </div>
      </div>
    </Form>
  );
}
