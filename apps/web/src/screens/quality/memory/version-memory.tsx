import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { Disclosure } from "@/ui/disclosure";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { Code } from "@/ui/values";

/** For whoever approves a version, whose definition shows its memory as a digest alone. */
export function VersionMemory({ name, number }: { name: string; number: number }): ReactNode {
  const query = useApi("GET /evaluators/{name}/memory", { name, evaluator_version: number });
  return (
    <Loaded query={query} what="the memory">
      {({ memory }) =>
        memory && (
          <>
            {memory.stale_labels > 0 && (
              <Notice tone="warn">
                It remembers {countOf(memory.stale_labels, "label")} since changed or retracted.
              </Notice>
            )}
            <Disclosure
              defaultOpen
              summary={`Memory: ${countOf(memory.episodes, "episode")} and ${countOf(memory.guidelines.length, "guideline")}`}
            >
              {memory.guidelines.map(({ id, measure, text }) => (
                <p key={id} className="wrap-anywhere">
                  <Code>{measure}</Code> {text}
                </p>
              ))}
            </Disclosure>
          </>
        )
      }
    </Loaded>
  );
}
