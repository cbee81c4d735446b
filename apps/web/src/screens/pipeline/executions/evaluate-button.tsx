import { type Unit, unitOf } from "@crivo/core/evaluators/unit";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { evaluatorCan, liveDefinitionOf } from "@/screens/records/evaluators/evaluator";
import { Button, ButtonLink } from "@/ui/button";
import { Dialog, DialogForm } from "@/ui/dialog";
import { SelectField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { Loaded, NothingYet } from "@/ui/states";

type Props = { executionId: string; only?: Unit };

/** Has an evaluator judge one execution, its conversation or its steps, whether or not its sample would. */
export function EvaluateButton({ executionId, only }: Props): ReactNode {
  if (!useCan("evaluations:manage")) return null;
  return (
    <Dialog
      title={`Evaluate this ${only ?? "execution"}`}
      description={`A hand-picked ${only ?? "execution"} can raise an alert. It is not evidence for a gate, unless the sample takes it too.`}
      trigger={<Button>Evaluate</Button>}
    >
      <EvaluateForm executionId={executionId} only={only} />
    </Dialog>
  );
}

function EvaluateForm({ executionId, only }: Props): ReactNode {
  const router = useRouter();
  const query = useApiAll("GET /evaluators", {});
  const evaluate = async ({ evaluator = "" }: FormValues): Promise<void> => {
    const [made, another] = (await api("POST /evaluations", { evaluator, execution_ids: [executionId] })).evaluations;
    // Several steps are seen best where they are listed.
    if (made && !another) router.push(paths.evaluation(made.id));
  };
  return (
    <Loaded query={query} what="the evaluators">
      {(evaluators) => {
        const names = evaluators
          .filter((one) => one.state !== "paused" && evaluatorCan(one, "gradeRun"))
          .filter((one) => !only || unitOf(liveDefinitionOf(one)) === only)
          .map(({ name }) => name);
        return names.length === 0 ? (
          <NothingYet
            title="No evaluator can judge it"
            action={<ButtonLink href={paths.newEvaluator()}>New evaluator</ButtonLink>}
          />
        ) : (
          <DialogForm submitLabel="Evaluate" onSubmit={evaluate}>
            <SelectField name="evaluator" label="Evaluator" options={names.sort()} />
          </DialogForm>
        );
      }}
    </Loaded>
  );
}
