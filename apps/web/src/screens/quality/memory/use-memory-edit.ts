import type { RouteInput } from "@/api/route-types";
import { api } from "@/client/api";
import { toast } from "@/ui/toast";
import { useUrlState } from "@/ui/use-url-state";

export type Subject = { name: string; evaluator_version: number };
type Changes = Omit<RouteInput<"POST /evaluators/{name}/memory/edits">, keyof Subject>;

/** The URL's changes that show a version. They drop the guideline filter, which belongs to the version before. */
export function showingVersion(number: number | null): Record<string, string | null> {
  return { evaluator_version: number === null ? null : String(number), episodes_guideline: null, episodes_page: null };
}

/** Every edit makes a version, which is then shown. */
export function useMemoryEdit(subject: Subject): (changes: Changes) => Promise<void> {
  const [, setUrl] = useUrlState();
  return async (changes) => {
    const { evaluator_version } = await api("POST /evaluators/{name}/memory/edits", { ...subject, ...changes });
    setUrl(showingVersion(evaluator_version));
    toast(
      evaluator_version === subject.evaluator_version ? "Nothing changed." : `Saved as version ${evaluator_version}.`,
    );
  };
}
