import { MASK_KINDS, type MaskingRules, type MaskKind } from "@crivo/core/privacy/settings";
import { isJsonObject, tryParseJson } from "@crivo/core/values/json";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { useApiMutation } from "@/client/hooks";
import { Button, SubmitButton } from "@/ui/button";
import { Card, Fact, Facts } from "@/ui/card";
import { ChoicesField } from "@/ui/form/choices-field";
import { binder, splitLines } from "@/ui/form/draft-fields";
import { TextareaField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { saveEdit } from "@/ui/save-edit";
import { toastApplied } from "@/ui/toast-applied";
import { Muted } from "@/ui/values";
import { JsonViewer } from "@/ui/viewers/text-viewer";
import { PatternsField } from "./patterns-field.tsx";

const KINDS: Record<MaskKind, string> = {
  secret: "Keys, tokens and passwords",
  email: "Email addresses",
  card: "Card numbers",
  iban: "IBANs",
  phone: "Phone numbers",
  ip_address: "IP addresses",
  us_ssn: "US social security numbers",
  cpf: "CPFs (Brazil)",
  cnpj: "CNPJs (Brazil)",
  br_phone: "Brazilian phones",
};
const DESCRIPTION = "Applies to executions as they arrive. What is stored already stays as it is.";

/** A JSON object is tried as an execution, and anything else as a text. */
function readSample(text: string): string | Record<string, unknown> {
  const value = tryParseJson(text);
  return isJsonObject(value) ? value : text;
}

function toDraft(rules: MaskingRules): Omit<MaskingRules, "fields"> & { fields: string } {
  return { ...rules, fields: rules.fields.join("\n") };
}

export function MaskingCard({ rules }: { rules: MaskingRules }): ReactNode {
  const [base, setBase] = useState({ masking: rules });
  const [draft, setDraft] = useState({ ...toDraft(rules), sample: "" });
  const save = useMutation({
    async mutationFn(masking: MaskingRules) {
      const result = await saveEdit("PUT /privacy", { masking }, base);
      // What is in force may hold another's change, and lacks one that waits.
      const stored = await api("GET /privacy", {});
      setBase(stored);
      setDraft(({ sample }) => ({ ...toDraft(stored.masking), sample }));
      toastApplied(result, "Masking rules saved");
    },
  });
  const preview = useApiMutation("POST /privacy/masking-preview");
  const change = (changes: Partial<typeof draft>): void => {
    setDraft({ ...draft, ...changes });
    if (!preview.error) preview.reset();
  };
  const bind = binder({ draft, onChange: change });
  const masking = {
    kinds: MASK_KINDS.filter((kind) => draft.kinds.includes(kind)),
    patterns: draft.patterns,
    fields: splitLines(draft.fields),
    keep_secrets: !draft.kinds.includes("secret"),
  };
  const latest = save.submittedAt > preview.submittedAt ? save : preview;

  return (
    <Card title="Masking" description={DESCRIPTION}>
      <Form error={latest.error} saved={base} onSubmit={() => save.mutate(masking)}>
        <ChoicesField
          label="Look for"
          hint="These go by form, so they miss names, street addresses and whatever is spelt out."
          options={MASK_KINDS}
          chosen={draft.kinds}
          labelOf={(kind) => KINDS[kind as MaskKind]}
          onChange={(kinds) => change({ kinds: kinds as MaskKind[] })}
        />
        <PatternsField patterns={draft.patterns} onChange={(patterns) => change({ patterns })} />
        <div className="grid items-start gap-4 md:grid-cols-2">
          <TextareaField
            name="masking.fields"
            label="Fields to hide whole"
            hint="One on each line, such as metadata.customer. A name matches at any depth."
            {...bind("fields")}
          />
          <TextareaField
            name="sample"
            label="Sample"
            hint="A text, or an execution as JSON, to try these rules on. It is not stored."
            {...bind("sample")}
          />
        </div>
        <div aria-live="polite" className="empty:hidden">
          {preview.data && (
            <JsonViewer
              label={preview.data.changed ? "As it would be stored" : "No rule matches"}
              value={preview.data.masked}
            />
          )}
        </div>
        <div className="flex flex-wrap gap-2">
          <SubmitButton busy={save.isPending}>Save rules</SubmitButton>
          <Button
            busy={preview.isPending}
            onClick={() => preview.mutate({ masking, sample: readSample(draft.sample) })}
          >
            Preview
          </Button>
        </div>
      </Form>
    </Card>
  );
}

export function MaskingFacts({ rules: { kinds, patterns, fields } }: { rules: MaskingRules }): ReactNode {
  const list = (names: string[]): ReactNode => names.join("; ") || <Muted>None</Muted>;
  return (
    <Card title="Masking" description={DESCRIPTION}>
      <Facts>
        <Fact wide label="Looks for">
          {list(kinds.map((kind) => KINDS[kind]))}
        </Fact>
        <Fact wide label="Patterns">
          {list(patterns.map(({ name }) => name))}
        </Fact>
        <Fact wide label="Fields hidden whole">
          {list(fields)}
        </Fact>
      </Facts>
    </Card>
  );
}
