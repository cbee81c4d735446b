import type { ReactNode } from "react";
import { useApiAll } from "@/client/hooks";
import { evaluatorCan } from "@/screens/records/evaluators/evaluator";
import { ChoicesField } from "@/ui/form/choices-field";
import { Loaded } from "@/ui/states";

export function GradersField(props: { chosen: string[]; onChange: (graders: string[]) => void }): ReactNode {
  const hint = "With none ticked, every evaluator of the experiment must pass.";
  return (
    <Loaded query={useApiAll("GET /evaluators", {})} what="the evaluators">
      {(all) => (
        <ChoicesField
          label="Graders"
          hint={hint}
          options={all.filter((one) => !evaluatorCan(one, "takeFeedback")).map(({ name }) => name)}
          {...props}
        />
      )}
    </Loaded>
  );
}
