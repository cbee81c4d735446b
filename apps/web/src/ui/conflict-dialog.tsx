import type { Conflict } from "@crivo/core/values/conflicts";
import { formatPath } from "@crivo/core/values/issues";
import { canonicalJson } from "@crivo/core/values/json";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "./button.tsx";
import { CloseButton, Dialog, DialogActions } from "./dialog.tsx";
import { humanize } from "./format.ts";
import { Muted } from "./values.tsx";

type Question = {
  conflicts: Conflict[];
  canKeep: (conflict: Conflict) => boolean;
  answer: (kept?: Conflict[]) => void;
};

let show: ((question?: Question) => void) | undefined;

/** Gives the conflicts in which the other side's value is to stay, or nothing if the person goes back to the form. */
export function askAboutConflicts(
  conflicts: Conflict[],
  canKeep: Question["canKeep"],
): Promise<Conflict[] | undefined> {
  return new Promise<Conflict[] | undefined>((answer) => show?.({ conflicts, canKeep, answer })).finally(() =>
    show?.(),
  );
}

/** Rendered once. It opens over the form, which stays as it is. */
export function ConflictDialog(): ReactNode {
  const [question, setQuestion] = useState<Question>();
  useEffect(() => {
    show = setQuestion;
  }, []);
  if (!question) return null;
  return (
    <Dialog
      wide
      title="Someone else changed this while you edited it"
      description="Nothing is saved yet. Choose which value stays. The rest of your edit is saved with it."
      onClose={() => question.answer()}
    >
      <Choices {...question} />
    </Dialog>
  );
}

function Choices({ conflicts, canKeep, answer }: Question): ReactNode {
  // Where this person changed nothing, the other person's value is preselected.
  const [kept, setKept] = useState(() =>
    conflicts.filter((one) => canKeep(one) && canonicalJson(one.base) === canonicalJson(one.sent)),
  );
  return (
    <>
      {conflicts.map((conflict, index) => {
        const others = kept.filter((other) => other !== conflict);
        const side = (label: string, value: unknown, isTheirs: boolean): ReactNode => (
          <label className="min-w-0 space-y-1 rounded-lg border p-3 has-checked:border-accent">
            <span className="flex items-center gap-2 font-medium">
              <input
                type="radio"
                name={`conflict-${index}`}
                className="accent-accent"
                checked={kept.includes(conflict) === isTheirs}
                disabled={isTheirs && !canKeep(conflict)}
                onChange={() => setKept(isTheirs ? [...others, conflict] : others)}
              />
              {label}
            </span>
            <span className="wrap-anywhere block whitespace-pre-wrap">{describe(value)}</span>
          </label>
        );
        return (
          <fieldset key={index} className="min-w-0">
            <legend className="wrap-anywhere mb-1 font-semibold">{nameOf(conflict)}</legend>
            <div className="grid gap-2 sm:grid-cols-2">
              {side("Theirs", conflict.current, true)}
              {side("Yours", conflict.sent, false)}
            </div>
          </fieldset>
        );
      })}
      <DialogActions>
        <CloseButton>Back to the form</CloseButton>
        <Button variant="primary" onClick={() => answer(kept)}>
          Save these choices
        </Button>
      </DialogActions>
    </>
  );
}

/** A governance file's section and index say nothing in a form for one entry. */
function nameOf({ path }: Conflict): string {
  return (
    humanize(formatPath(typeof path[1] === "number" ? path.slice(2) : path).replaceAll(".", ": ")) || "The whole entry"
  );
}

function describe(value: unknown): ReactNode {
  if (value === null || value === "") return <Muted>None</Muted>;
  return typeof value === "string" ? value : JSON.stringify(value, null, 2);
}
