import { isJsonObject } from "@crivo/core/values/json";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { ReviewItem } from "@/client/resources";
import { RunContent } from "@/screens/records/subjects/run-content";
import { Card } from "@/ui/card";
import { Disclosure } from "@/ui/disclosure";
import { FieldViewer } from "@/ui/viewers/text-viewer";

const TITLES = { execution: "Run", conversation: "Whole conversation", step: "Step" };

/** One run, conversation or step, or a pair side by side under the case that both were given. */
export function RunCards({ item: { runs, unit, step } }: { item: ReviewItem }): ReactNode {
  const isPair = runs.length > 1;
  const shared = runs[0]?.case;
  return (
    <div className={clsx("grid min-w-0 gap-5", isPair && "md:grid-cols-2")}>
      {isJsonObject(shared) && (
        <Card title="Case" className="col-span-full">
          {shared.user_goal != null && <FieldViewer label="Goal" value={shared.user_goal} />}
          <Disclosure summary="The whole case">
            <FieldViewer label="Case" value={shared} />
          </Disclosure>
        </Card>
      )}
      {runs.map((run, index) => (
        <Card
          key={index}
          title={isPair ? "AB"[index] : TITLES[unit]}
          description={step && [step.kind, step.name].filter(Boolean).join(": ")}
        >
          <RunContent run={run} unit={unit} />
          {step && (
            <Disclosure summary="The run that it is a step of">
              <RunContent run={step.run} />
            </Disclosure>
          )}
        </Card>
      ))}
    </div>
  );
}
