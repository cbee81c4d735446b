import { MAPPED_FIELDS, type MappedField, type Mapping } from "@crivo/core/traces/mapping";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { AddButton, IconButton } from "@/ui/button";
import { codeOptions } from "@/ui/form/controls";
import { binder, editRows, readText, splitLines } from "@/ui/form/draft-fields";
import { SelectField, TextareaField, TextField } from "@/ui/form/fields";

export type MappingDraft = { field: MappedField } & Record<Exclude<keyof Mapping, "field">, string>;

const BLANK: MappingDraft = { field: "input", attribute: "", path: "", values: "", value: "", service: "", span: "" };

export function toDraft({ values = {}, ...rest }: Mapping): MappingDraft {
  const lines = Object.entries(values).map(([theirs, ours]) => `${theirs} = ${ours}`);
  return { ...BLANK, ...rest, values: lines.join("\n") };
}

export function toMapping({ field, attribute, path, values, value, service, span }: MappingDraft): Mapping {
  const pairs = splitLines(values).map((line) => {
    const [, theirs = line, ours = ""] = /^(.*?) = (.*)$/.exec(line) ?? /^(.*)=(.*)$/.exec(line) ?? [];
    return [theirs.trim(), ours.trim()];
  });
  return {
    field,
    attribute: readText(attribute),
    path: readText(path),
    values: pairs.length > 0 ? Object.fromEntries(pairs) : undefined,
    value: readText(value),
    service: readText(service),
    span: readText(span),
  };
}

type Props = {
  drafts: MappingDraft[];
  /** The id of a `datalist` of attributes. */
  attributeList: string;
  /** What a new mapping is limited to. */
  service?: string;
  onChange: (drafts: MappingDraft[]) => void;
};

export function MappingFields({ drafts, attributeList, service = "", onChange }: Props): ReactNode {
  return (
    <div className="space-y-3">
      {editRows(drafts, onChange).map((row, index) => {
        const named = (key: keyof MappingDraft) => ({ name: `mappings[${index}].${key}`, ...binder(row)(key) });
        const hasWords = ["kind", "outcome"].includes(row.draft.field) || row.draft.values !== "";
        return (
          <fieldset
            key={index}
            aria-label={`Mapping ${index + 1}`}
            className="flex min-w-0 gap-2 rounded-md border p-3"
          >
            <div className="grid min-w-0 flex-1 grid-cols-[repeat(auto-fit,minmax(9rem,1fr))] gap-3">
              <SelectField label="Field" options={codeOptions(MAPPED_FIELDS)} {...named("field")} />
              <TextField label="Attribute" list={attributeList} spellCheck={false} {...named("attribute")} />
              <TextField label="Path in its JSON" placeholder="All of it" spellCheck={false} {...named("path")} />
              <TextField label="Or a fixed value" {...named("value")} />
              <TextField label="Service" placeholder="Any" {...named("service")} />
              <TextField label="Span's name" placeholder="Any" {...named("span")} />
              {hasWords && (
                <TextareaField
                  label="Your words for it"
                  hint="One on each line, such as llm = model or ok = success."
                  rows={2}
                  className="col-span-full"
                  {...named("values")}
                />
              )}
            </div>
            <IconButton icon={X} label={`Remove mapping ${index + 1}`} className="mt-6.5" onClick={row.onRemove} />
          </fieldset>
        );
      })}
      <AddButton onClick={() => onChange([...drafts, { ...BLANK, service }])}>Add a mapping</AddButton>
    </div>
  );
}
