"use client";

import type { ReactNode } from "react";
import { useApi, useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import { CasesOf } from "@/screens/records/cases/case-links";
import { ExecutionView } from "@/screens/records/executions/execution-view";
import { Card } from "@/ui/card";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { useUrlState } from "@/ui/use-url-state";
import { MineCaseForm } from "./mine-case-form.tsx";

export function MineCaseScreen(): ReactNode {
  const [url] = useUrlState();
  const source = {
    execution_id: url.get("execution_id") ?? undefined,
    review_item_id: url.get("review_item_id") ?? undefined,
    alert_id: url.get("alert_id") ?? undefined,
  };
  const query = useApi("GET /mining/draft", source);
  const datasets = useApiAll("GET /datasets", {});
  return (
    <Page
      title="Make a case"
      breadcrumbs={[{ label: "Mining", href: paths.mining() }]}
      description="The case asks what this execution was asked. It goes into a new version of a dataset, linked to its source."
    >
      <Loaded query={query} what="the case's draft">
        {(draft) => (
          <>
            <CasesOf source={{ execution_id: draft.execution_id }} />
            <div className="grid items-start gap-5 lg:grid-cols-2">
              <Card title="The case">
                <Loaded query={datasets} what="the datasets">
                  {(all) => (
                    <MineCaseForm
                      key={draft.execution_id}
                      source={source}
                      draft={draft}
                      datasets={all.map(({ name }) => name)}
                    />
                  )}
                </Loaded>
              </Card>
              <WhatHappened id={draft.execution_id} />
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function WhatHappened({ id }: { id: string }): ReactNode {
  return (
    <Card title="What happened" description={<TextLink href={paths.execution(id)}>{id}</TextLink>}>
      <Loaded query={useApi("GET /executions/{id}", { id })} what="the execution">
        {(execution) => <ExecutionView execution={execution} />}
      </Loaded>
    </Card>
  );
}
