"use client";

import { countOf } from "@crivo/core/values/text";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApiAll } from "@/client/hooks";
import type { Environment } from "@/client/resources";
import { useCan } from "@/client/session";
import { SettingsPage } from "@/screens/governance/settings/settings-page";
import { Button, IconButton, NewButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { FormDialog } from "@/ui/dialog";
import { percentOf } from "@/ui/format";
import { saveEdit } from "@/ui/save-edit";
import { Loaded } from "@/ui/states";
import { toastApplied } from "@/ui/toast-applied";
import { EnvironmentEditor } from "./environment-editor.tsx";

export function EnvironmentsScreen(): ReactNode {
  const query = useApiAll("GET /environments", {});
  const canEdit = useCan("configure");
  return (
    <SettingsPage
      section="environments"
      description="A version passes through these in order. Each sets what the gate asks of a version that is to enter it."
      actions={
        canEdit && query.data && <EnvironmentEditor all={query.data} trigger={<NewButton>New environment</NewButton>} />
      }
    >
      <Card flush>
        <Loaded query={query} what="the environments">
          {(all) => (
            <ol aria-label="Environments" className="divide-y">
              {all.map((environment, index) => (
                <li key={environment.name} className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
                  <div className="flex min-w-0 flex-[1_1_20rem] gap-3">
                    <span className="text-muted tabular-nums">{index + 1}</span>
                    <div className="wrap-anywhere min-w-0">
                      <p className="font-medium">{environment.name}</p>
                      <p className="text-muted">
                        {index === 0 ? "Every version starts here, with no gate." : describeGate(environment)}
                        {index > 0 && environment.require_release_gate && " Requires a release gate."}
                        {index > 0 && environment.require_rollout && " Requires a rollout."}
                        {index > 0 && environment.require_calibrated_judges && " Requires calibrated judges."}
                      </p>
                    </div>
                  </div>
                  {canEdit && <Actions environment={environment} all={all} />}
                </li>
              ))}
            </ol>
          )}
        </Loaded>
      </Card>
    </SettingsPage>
  );
}

function describeGate({ min_evaluations, max_evidence_days, evidence_from, max_unjudged_share }: Environment): string {
  const source = evidence_from?.join(" or ") ?? "any environment";
  const unjudged = max_unjudged_share > 0 ? `at most ${percentOf(max_unjudged_share)}%` : "none";
  return `Needs ${countOf(min_evaluations, "score")} from ${source} within ${countOf(max_evidence_days, "day")}, with ${unjudged} unjudged.`;
}

function Actions({ environment, all }: { environment: Environment; all: Environment[] }): ReactNode {
  const { name } = environment;
  const index = all.indexOf(environment);
  const move = (step: -1 | 1): ReactNode => {
    const order = all.toSpliced(index, 1).toSpliced(Math.max(0, index + step), 0, environment);
    const environments = order.map((entry, place) => ({ ...entry, after: order[place - 1]?.name }));
    const before = order.map((entry) => ({ ...entry, after: all[all.indexOf(entry) - 1]?.name }));
    const label = `Move ${name} ${step < 0 ? "earlier" : "later"}`;
    return (
      <FormDialog
        title={`${label}?`}
        description={`The order becomes ${order.map((entry) => entry.name).join(", ")}. The first has no gate.`}
        trigger={<IconButton icon={step < 0 ? ArrowUp : ArrowDown} label={label} disabled={!all[index + step]} />}
        submitLabel="Change order"
        onSubmit={async () =>
          toastApplied(
            await saveEdit("POST /config", { environments }, { environments: before }),
            "The order is changed.",
          )
        }
      />
    );
  };
  return (
    <div className="flex items-center gap-2">
      {move(-1)}
      {move(1)}
      <EnvironmentEditor environment={environment} all={all} trigger={<Button size="small">Edit</Button>} />
      <FormDialog
        danger
        title={`Retire ${name}?`}
        description="Versions will skip it. Its past moves stay on the record, and adding it again brings it back."
        trigger={
          <Button size="small" disabled={all.length <= 2}>
            Retire
          </Button>
        }
        submitLabel="Retire environment"
        onSubmit={async () => toastApplied(await api("POST /environments/{name}/retire", { name }), `Retired ${name}.`)}
      />
    </div>
  );
}
