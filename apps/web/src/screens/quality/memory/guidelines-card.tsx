import type { Guideline } from "@crivo/core/memory/memory";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { FormDialog } from "@/ui/dialog";
import { TextareaField } from "@/ui/form/fields";
import { NothingYet } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { EPISODES_ID } from "./episodes-table.tsx";
import { type Subject, useMemoryEdit } from "./use-memory-edit.ts";

type Props = { subject: Subject; guidelines: Guideline[]; canEdit: boolean };

export function GuidelinesCard({ subject, guidelines, canEdit }: Props): ReactNode {
  const edit = useMemoryEdit(subject);
  const sourcesOf = (id: string): string => {
    const query = { tab: "memory", evaluator_version: String(subject.evaluator_version), episodes_guideline: id };
    return `${paths.evaluator(subject.name, query)}#${EPISODES_ID}`;
  };
  return (
    <Card flush title="Guidelines" description="A model wrote them from the labels. Read them before you approve.">
      {guidelines.length === 0 && (
        <NothingYet title="No guidelines">The judge learns from the episodes alone.</NothingYet>
      )}
      <ul className="divide-y">
        {guidelines.map(({ id, measure, text, edited, source_label_ids }) => (
          <li key={id} className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5">
            <div className="wrap-anywhere min-w-0 flex-[1_1_20rem] space-y-1">
              <p>{text}</p>
              <p className="flex flex-wrap items-center gap-2 text-muted text-xs">
                {measure}
                <TextLink href={sourcesOf(id)}>{countOf(source_label_ids.length, "source")}</TextLink>
                {edited && <Badge>Edited</Badge>}
              </p>
            </div>
            {canEdit && (
              <div className="flex gap-2">
                <FormDialog
                  title="Rewrite this guideline"
                  description="The change goes into a new draft."
                  trigger={<Button size="small">Rewrite</Button>}
                  submitLabel="Save as a draft"
                  issuePrefix="rewrite_guidelines[0]."
                  onSubmit={(values) => edit({ rewrite_guidelines: [{ id, text: values.text ?? "" }] })}
                >
                  <TextareaField name="text" label="Guideline" rows={4} defaultValue={text} />
                </FormDialog>
                <FormDialog
                  title="Remove this guideline?"
                  description="A new draft will lack it. Its sources stay as episodes."
                  trigger={<Button size="small">Remove</Button>}
                  submitLabel="Draft without it"
                  onSubmit={() => edit({ remove_guideline_ids: [id] })}
                >
                  <p className="wrap-anywhere">{text}</p>
                </FormDialog>
              </div>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
