"use client";

import { scriptOf } from "@crivo/core/datasets/script";
import { Pencil } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { SourceCard } from "@/screens/records/cases/case-links";
import { ScriptView } from "@/screens/records/cases/script-view";
import { Button } from "@/ui/button";
import { Card, Fact, Facts } from "@/ui/card";
import { FormDialog } from "@/ui/dialog";
import { TextField } from "@/ui/form/fields";
import { humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { useUrlState } from "@/ui/use-url-state";
import { Muted, Time } from "@/ui/values";
import { JsonViewer } from "@/ui/viewers/text-viewer";
import { CaseEditor } from "./case-editor.tsx";
import { toastSaved } from "./toast-saved.ts";

type Found = RouteOutput<"GET /datasets/{name}/cases/{case_id}">;

const crumbsOf = (name: string, version?: string): { label: string; href: string }[] => [
  { label: "Datasets", href: paths.datasets() },
  { label: name, href: paths.dataset(name, { version }) },
];

export function NewCaseScreen({ name }: { name: string }): ReactNode {
  const query = useApi("GET /datasets/{name}", { name });
  return (
    <Page title="New case" breadcrumbs={crumbsOf(name)}>
      <Loaded query={query} what="the dataset">
        {({ version }) => <CaseEditor dataset={name} version={version} />}
      </Loaded>
    </Page>
  );
}

export function CaseScreen({ name, id }: { name: string; id: string }): ReactNode {
  const [url, setUrl] = useUrlState();
  const version = url.get("version") ?? undefined;
  const query = useApi("GET /datasets/{name}/cases/{case_id}", { name, case_id: id, version });
  const router = useRouter();
  const found = query.data;
  const canEdit = useCan("configure") && found !== undefined && found.version === found.latest_version;
  const isEditing = canEdit && url.get("edit") !== null;

  const actions = canEdit && !isEditing && (
    <>
      <FormDialog
        danger
        title={`Remove ${id}?`}
        description="This makes a new version without it. Earlier versions and their experiments keep it."
        trigger={<Button>Remove</Button>}
        submitLabel="Remove case"
        onSubmit={async ({ note }) => {
          toastSaved(
            await api("POST /datasets/{name}/versions", { name, remove: [id], base_version: found.version, note }),
          );
          router.push(paths.dataset(name));
        }}
      >
        <TextField name="note" label="Note for this version" />
      </FormDialog>
      <Button variant="primary" icon={Pencil} onClick={() => setUrl({ edit: "1" })}>
        Edit
      </Button>
    </>
  );
  return (
    <Page title={id} breadcrumbs={crumbsOf(name, version)} actions={actions}>
      <Loaded query={query} what="the case">
        {(read) =>
          isEditing ? (
            <CaseEditor
              dataset={name}
              version={read.version}
              stored={read.case}
              onSaved={async () => {
                // Or the old case would show, and Verify and Edit would act on it.
                await query.refetch();
                setUrl({ edit: null, version: null }, { replace: true });
              }}
            />
          ) : (
            <CaseView name={name} found={read} />
          )
        }
      </Loaded>
    </Page>
  );
}

function CaseView({ name, found }: { name: string; found: Found }): ReactNode {
  const { id, split, severity, slices, graders, required_tools, allowed_tools, forbidden_actions, ...content } =
    found.case;
  const { user_goal, initial_state, expected_outcome, variants, generated_by, verified: _, ...own } = content;
  const { turns: _turns, simulated_user: _user, ...besideScript } = own;
  const script = scriptOf(found.case);
  const others = script ? besideScript : own;
  const listed = (label: string, names: string[] | undefined, without: string): ReactNode => (
    <Fact wide label={label}>
      {names ? names.join(", ") || "None" : <Muted>{without}</Muted>}
    </Fact>
  );
  return (
    <>
      {found.version < found.latest_version && (
        <Notice
          title={`As it was in version ${found.version}`}
          link={{ label: "Go to the latest", href: paths.datasetCase(name, id) }}
        />
      )}
      {generated_by && <Verification name={name} found={found} />}
      <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
        <Card title="The task">
          <JsonViewer label="Goal" value={user_goal} />
          {script && <ScriptView script={script} />}
          {initial_state !== undefined && <JsonViewer label="Initial state" value={initial_state} />}
          {expected_outcome !== undefined && <JsonViewer label="Expected outcome" value={expected_outcome} />}
          {variants?.map(({ kind, ...changes }, index) => (
            <JsonViewer key={index} label={`Variant ${index + 1}: ${kind}`} value={changes} />
          ))}
          {Object.keys(others).length > 0 && <JsonViewer label="Other fields" value={others} />}
        </Card>
        <div className="min-w-0 space-y-4">
          <Card title="Filing and grading">
            <Facts>
              <Fact label="Split">{humanize(split)}</Fact>
              <Fact label="Severity">{severity ? humanize(severity) : <Muted>Not set</Muted>}</Fact>
              <Fact label="Last changed">
                <TextLink href={paths.dataset(name, { tab: "changes", to_version: String(found.changed_in) })}>
                  Version {found.changed_in}
                </TextLink>
              </Fact>
              {listed("Slices", slices, "None")}
              {listed("Required tools", required_tools, "None")}
              {listed("Allowed tools", allowed_tools, "Any")}
              {listed("Forbidden tools", forbidden_actions, "None")}
              {listed("Graders", graders, "All of the experiment's")}
            </Facts>
          </Card>
          {found.version === found.latest_version && <SourceCard dataset={name} caseId={id} />}
        </div>
      </div>
    </>
  );
}

function Verification({
  name,
  found: { case: stored, verification, version, latest_version },
}: {
  name: string;
  found: Found;
}): ReactNode {
  const canVerify = useCan("cases:verify") && version === latest_version;
  if (verification) {
    return (
      <Notice tone="good" title={`Verified by ${verification.by.name}`}>
        Written by {stored.generated_by}, and verified <Time value={verification.at} />.
      </Notice>
    );
  }
  const verify = (
    <FormDialog
      title={`Verify ${stored.id}?`}
      description="You vouch, under your name, that the task makes sense and that what it expects is right. It then counts in release gates."
      trigger={<Button size="small">Verify</Button>}
      submitLabel="Verify case"
      onSubmit={() =>
        api("POST /datasets/{name}/verifications", { name, case_ids: [stored.id], version }).then(toastSaved)
      }
    />
  );
  return (
    <Notice tone="warn" title="Not verified" actions={canVerify && verify}>
      {stored.generated_by} wrote this case. It stays out of release gates until a person verifies it.
    </Notice>
  );
}
