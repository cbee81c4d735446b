import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { clsx } from "clsx";
import { type ReactNode, useMemo } from "react";
import { Fact, Facts } from "@/ui/card";
import { diffText } from "./diff-text.ts";
import { viewOf } from "./kinds.tsx";

type Props = { definition: EvaluatorDefinition; before?: EvaluatorDefinition };

/** With `before`, only what differs from it. */
export function DefinitionView({ definition, before }: Props): ReactNode {
  const [is, was] = [viewOf(definition).describe(definition), before && viewOf(before).describe(before)];
  const headings = Object.keys({ ...is, ...was });
  const same = headings.filter((heading) => was && was[heading] === is[heading]);
  return (
    <Facts>
      {headings
        .filter((heading) => !same.includes(heading))
        .map((heading) => (
          <Fact key={heading} wide label={heading}>
            <div
              className={clsx(
                "whitespace-pre-wrap",
                heading === "Prompt" && "rounded-md border bg-sunken p-3 font-mono text-xs/5",
              )}
            >
              {was ? <TextDiff before={was[heading] ?? ""} after={is[heading] ?? ""} /> : is[heading]}
            </div>
          </Fact>
        ))}
      {same.length > 0 && (
        <Fact wide label="Unchanged">
          {same.join(", ")}
        </Fact>
      )}
    </Facts>
  );
}

function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const parts = useMemo(() => diffText(before, after), [before, after]);
  return parts.map(({ value, added, removed }, index) => {
    const Tag = added ? "ins" : removed ? "del" : "span";
    return (
      <Tag key={index} className={clsx(added && "bg-good-soft text-good underline", removed && "bg-bad-soft text-bad")}>
        {value}
      </Tag>
    );
  });
}
