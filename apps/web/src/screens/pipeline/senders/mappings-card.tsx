import type { Mapping } from "@crivo/core/traces/mapping";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import type { RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { useApi, useApiMutation } from "@/client/hooks";
import { useCan } from "@/client/session";
import { Findings } from "@/screens/records/executions/trace-gaps";
import { Button, SubmitButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { TextField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { Notice } from "@/ui/notice";
import { saveEdit } from "@/ui/save-edit";
import { Loaded } from "@/ui/states";
import { toastApplied } from "@/ui/toast-applied";
import { Muted } from "@/ui/values";
import { JsonViewer } from "@/ui/viewers/text-viewer";
import { MappingFields, toDraft, toMapping } from "./mapping-fields.tsx";

type Trace = RouteOutput<"GET /traces/{id}">;

/** With a trace, it offers that trace's attributes and previews on it. */
export function MappingsCard({ trace }: { trace?: Trace }): ReactNode {
  const stored = useApi("GET /mappings", {});
  const canManage = useCan("organization:manage");
  return (
    <Card
      title="Mappings"
      description="Each reads a field from an attribute of your own, in every trace from now on. Stored traces change when they are read again."
    >
      <Loaded query={stored} what="the mappings">
        {({ mappings }) => {
          if (canManage) return <MappingsForm stored={mappings} trace={trace} />;
          if (mappings.length === 0) return <Muted>There are none. An admin can add them.</Muted>;
          return <JsonViewer label="In force" value={mappings} />;
        }}
      </Loaded>
    </Card>
  );
}

function MappingsForm({ stored, trace }: { stored: Mapping[]; trace?: Trace }): ReactNode {
  const [base, setBase] = useState({ mappings: stored });
  const [drafts, setDrafts] = useState(stored.map(toDraft));
  const [traceId, setTraceId] = useState(trace?.id ?? "");
  const listId = useId();
  const save = useMutation({
    async mutationFn(mappings: Mapping[]) {
      const result = await saveEdit("PUT /mappings", { mappings }, base);
      // What is in force may hold another's change, and lacks one that waits.
      const inForce = await api("GET /mappings", {});
      setBase(inForce);
      setDrafts(inForce.mappings.map(toDraft));
      toastApplied(result, "Mappings saved");
    },
  });
  const preview = useApiMutation("POST /mappings/preview");
  const mappings = drafts.map(toMapping);
  const attributes = [...(trace?.spans.flatMap((span) => span.attributes) ?? []), ...(trace?.resource ?? [])];
  const latest = save.submittedAt > preview.submittedAt ? save : preview;

  return (
    <Form error={latest.error} saved={base} onSubmit={() => save.mutate(mappings)}>
      <datalist id={listId}>
        {[...new Set(attributes.map(({ name }) => name))].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <MappingFields
        drafts={drafts}
        attributeList={listId}
        service={trace?.resource.some(({ name }) => name === "service.name") ? trace.service : undefined}
        onChange={(changed) => {
          setDrafts(changed);
          if (!preview.error) preview.reset();
        }}
      />
      {!trace && (
        <TextField
          name="trace_id"
          label="Trace to preview on"
          hint="The id of a stored trace, which is also that of its execution."
          className="max-w-md"
          value={traceId}
          onChange={({ target }) => setTraceId(target.value)}
        />
      )}
      <div aria-live="polite" className="space-y-3 empty:hidden">
        {preview.data && preview.data.findings.length > 0 && (
          <Notice tone="warn">
            <Findings findings={preview.data.findings} />
          </Notice>
        )}
        {preview.data?.execution && <JsonViewer label="As it would be read" value={preview.data.execution} />}
      </div>
      <div className="flex flex-wrap gap-2">
        <SubmitButton busy={save.isPending}>Save mappings</SubmitButton>
        <Button busy={preview.isPending} onClick={() => preview.mutate({ trace_id: traceId.trim(), mappings })}>
          Preview
        </Button>
      </div>
    </Form>
  );
}
