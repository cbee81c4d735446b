"use client";

import { SPLITS } from "@crivo/core/datasets/vocabulary";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Dataset } from "@/client/resources";
import { useCan } from "@/client/session";
import { Badge } from "@/ui/badge";
import { Button, NewLink } from "@/ui/button";
import { Card, Fact, Facts } from "@/ui/card";
import { humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { Tabs } from "@/ui/tabs";
import { TextLink } from "@/ui/text-link";
import { useUrlState } from "@/ui/use-url-state";
import { CasesTable } from "./cases-table.tsx";
import { DatasetDialog } from "./dataset-dialog.tsx";
import { RefreshDate } from "./refresh-date.tsx";
import { UploadDialog } from "./upload-dialog.tsx";
import { ChangesTable, VersionsTable } from "./versions.tsx";

export function DatasetScreen({ name }: { name: string }): ReactNode {
  const [url] = useUrlState();
  const version = url.get("version") ?? undefined;
  const query = useApi("GET /datasets/{name}", { name, version });
  const shown = query.data;
  const isOld = version !== undefined && Number(version) !== shown?.version;
  const actions = useCan("configure") && shown && !isOld && (
    <>
      <DatasetDialog dataset={shown} trigger={<Button>Edit</Button>} />
      <UploadDialog dataset={shown} />
      <NewLink href={paths.newCase(name)}>New case</NewLink>
    </>
  );
  return (
    <Page
      title={name}
      description={shown?.description}
      breadcrumbs={[{ label: "Datasets", href: paths.datasets() }]}
      badges={shown?.version ? <Badge>Version {version ?? shown.version}</Badge> : null}
      actions={actions}
    >
      <Loaded query={query} what="the dataset">
        {(dataset) => (
          <>
            {isOld && (
              <Notice
                title={`As it was in version ${version}`}
                link={{ label: "Go to the latest", href: paths.dataset(name) }}
              />
            )}
            <Summary dataset={dataset} version={version} />
            {dataset.erased_cases.length > 0 && (
              <Notice tone="warn" title={`Erased: ${countOf(dataset.erased_cases.length, "case")}`}>
                Exports and new experiments leave out {dataset.erased_cases.join(", ")}, mined from executions that were
                erased. Upload another case with the same id to fill a gap.
              </Notice>
            )}
            <Tabs
              label="Views of the dataset"
              tabs={[
                {
                  id: "cases",
                  label: "Cases",
                  count: dataset.counts.cases,
                  content: <CasesTable dataset={dataset} version={version} />,
                },
                { id: "versions", label: "Versions", count: dataset.version, content: <VersionsTable name={name} /> },
                { id: "changes", label: "Changes", content: <ChangesTable dataset={dataset} /> },
              ]}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Summary({ dataset, version }: { dataset: Dataset; version?: string }): ReactNode {
  const { name, counts, holdout_uses } = dataset;
  return (
    <>
      <Card>
        <Facts>
          <Fact label="Owner">{dataset.owner}</Fact>
          <Fact label="Refresh by">
            <RefreshDate {...dataset} />
          </Fact>
          {SPLITS.map((split) => (
            <Fact key={split} label={humanize(split)}>
              <TextLink quiet href={paths.dataset(name, { version, split })}>
                {countOf(counts[split], "case")}
              </TextLink>
            </Fact>
          ))}
          <Fact label="Holdout used">
            <TextLink quiet href={paths.experiments({ dataset: name })}>
              {countOf(holdout_uses, "time")}
            </TextLink>
          </Fact>
        </Facts>
      </Card>
      {counts.unverified > 0 && (
        <Notice
          tone="warn"
          title={`Not verified: ${countOf(counts.unverified, "generated case")}`}
          link={{ label: "Show them", href: paths.dataset(name, { version, unverified: "true" }) }}
        >
          A case that a model wrote stays out of release gates until a person verifies it.
        </Notice>
      )}
    </>
  );
}
