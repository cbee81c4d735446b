import { useMutation } from "@tanstack/react-query";
import { CopyPlus, Ellipsis, FileDiff, Play, Save, Square, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import type { EvaluatorDetail } from "@/client/resources";
import { useCan } from "@/client/session";
import { DefinitionView } from "@/screens/quality/evaluators/definition-view";
import { IconButton } from "@/ui/button";
import { Dialog, FormDialog } from "@/ui/dialog";
import { Menu, MenuItem, MenuSeparator } from "@/ui/menu";
import { saveEdit } from "@/ui/save-edit";
import { toastError } from "@/ui/toast";
import { toastApplied } from "@/ui/toast-applied";
import { useUrlState } from "@/ui/use-url-state";
import { JudgeForm } from "./plan-facts.tsx";
import type { Variant } from "./verdict.tsx";

type Props = { evaluator: EvaluatorDetail; variant: Variant; first: Variant };

export const lacksOf = ({ counts }: Variant): number => counts.not_judged + counts.stopped + counts.error;

export function VariantActions({ evaluator, variant, first }: Props): ReactNode {
  const [, setUrl] = useUrlState();
  const [open, setOpen] = useState<"view" | "judge" | "save" | "remove" | null>(null);
  const canAct = useCan("configure") && evaluator.state !== "retired";
  const { name } = evaluator;
  const { definition } = variant;
  const id = variant.id ?? "";
  const isFirst = variant === first;
  const onClose = (): void => setOpen(null);
  const stop = useMutation({
    mutationFn: () => api("POST /evaluators/{name}/workbench/variants/{id}/stop", { name, id }),
    onError: toastError,
  });
  const changes = <DefinitionView definition={definition} before={isFirst ? undefined : first.definition} />;

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${variant.name}`} />}>
        <MenuItem icon={FileDiff} onSelect={() => setOpen("view")}>
          {isFirst ? "See its definition" : "See what it changes"}
        </MenuItem>
        {canAct && (
          <MenuItem icon={CopyPlus} onSelect={() => setUrl({ from: id || "first" })}>
            Try a variant of it
          </MenuItem>
        )}
        {canAct && variant.counts.queued > 0 && (
          <MenuItem icon={Square} onSelect={stop.mutate}>
            Stop
          </MenuItem>
        )}
        {canAct && id && lacksOf(variant) > 0 && (
          <MenuItem icon={Play} onSelect={() => setOpen("judge")}>
            Judge what it lacks
          </MenuItem>
        )}
        {canAct && !isFirst && (
          <>
            {variant.evaluator_version === null && (
              <MenuItem icon={Save} onSelect={() => setOpen("save")}>
                Save as a draft
              </MenuItem>
            )}
            <MenuSeparator />
            <MenuItem icon={Trash2} onSelect={() => setOpen("remove")}>
              Remove
            </MenuItem>
          </>
        )}
      </Menu>
      {open === "view" && (
        <Dialog wide title={isFirst ? variant.name : `${variant.name}, beside ${first.name}`} onClose={onClose}>
          {changes}
        </Dialog>
      )}
      {open === "judge" && (
        <Dialog title={`Judge what ${variant.name} lacks`} onClose={onClose}>
          <JudgeForm name={name} variant_id={id} />
        </Dialog>
      )}
      {open === "save" && (
        <FormDialog
          wide
          title={`Save ${variant.name} as a draft`}
          description="It judges no traffic until it is approved. The runs that it was tuned on won't count towards its calibration."
          submitLabel="Save draft"
          base={evaluator}
          onSubmit={(_, opened) => saveAsDraft(opened, variant)}
          onClose={onClose}
        >
          {changes}
        </FormDialog>
      )}
      {open === "remove" && (
        <FormDialog
          danger
          title={`Remove ${variant.name}`}
          description="Its verdicts go with it. The runs that it was tried on stay marked as tuned on."
          submitLabel="Remove variant"
          onSubmit={() => api("POST /evaluators/{name}/workbench/variants/{id}/remove", { name, id })}
          onClose={onClose}
        />
      )}
    </>
  );
}

/** As the editor saves, with the evaluator's other settings as they are. */
async function saveAsDraft(evaluator: EvaluatorDetail, { name: variant, definition }: Variant): Promise<void> {
  const { name, owner, risk, sampling } = evaluator;
  const settings = { name, owner: owner ?? undefined, risk: risk ?? undefined, sampling: sampling ?? undefined };
  const base = { ...settings, ...(evaluator.draft_version ?? evaluator.current_version)?.definition };
  const result = await saveEdit(
    "POST /config",
    { evaluators: [{ ...settings, ...definition }] },
    { evaluators: [base] },
  );
  toastApplied(result, result.changes.map(({ summary }) => summary).join(" ") || `${variant} was saved already.`);
}
