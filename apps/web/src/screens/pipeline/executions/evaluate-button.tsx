import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { evaluatorCan } from "@/screens/records/evaluators/evaluator";
import { Button, ButtonLink } from "@/ui/button";
import { Dialog, DialogForm } from "@/ui/dialog";
import { SelectField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { Loaded, NothingYet } from "@/ui/states";

/** Has an evaluator judge one execution, whether or not its sample would. */
export function EvaluateButton({ executionId }: { executionId: string }): ReactNode {
  if (!useCan("evaluations:manage")) return null;
  return (
    <Dialog
      title="Evaluate this execution"
      description="A hand-picked execution can raise an alert. It is not evidence for a gate, unless the sample takes it too."
      trigger={<Button>Evaluate</Button>}
    >
      <EvaluateForm executionId={executionId} />
    </Dialog>
  );
}

function EvaluateForm({ executionId }: { executionId: string }): ReactNode {
  const router = useRouter();
  const query = useApiAll("GET /evaluators", {});
  const evaluate = async ({ evaluator = "" }: FormValues): Promise<void> => {
    const [made] = (await api("POST /evaluations", { evaluator, execution_ids: [executionId] })).evaluations;
    if (made) router.push(paths.evaluation(made.id));
  };
  return (
    <Loaded query={query} what="the evaluators">
      {(evaluators) => {
        const names = evaluators
          .filter((one) => one.state !== "paused" && evaluatorCan(one, "gradeRun"))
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
