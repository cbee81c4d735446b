import { type ComparedField, compareStates } from "@crivo/core/governance/compare-states";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { Disclosure } from "@/ui/disclosure";
import { Muted } from "@/ui/values";
import { LongText } from "@/ui/viewers/text-viewer";

/** What differs, then on request what does not. Settings have the names that they have in a governance file. */
export function BeforeAfter({ before, after }: { before: object | null; after: object | null }): ReactNode {
  const fields = compareStates(before, after);
  const same = fields.filter((row) => row.before === row.after);
  return (
    <div className="space-y-3">
      <FieldTable label="What changes" fields={fields.filter((row) => row.before !== row.after)} />
      {same.length > 0 && (
        <Disclosure summary={<Muted>{countOf(same.length, "unchanged setting")}</Muted>}>
          <FieldTable label="What stays" fields={same} />
        </Disclosure>
      )}
    </div>
  );
}

function FieldTable({ label, fields }: { label: string; fields: ComparedField[] }): ReactNode {
  const cell = (text: string | null, tint: string | undefined): ReactNode => (
    <td className={text === null ? undefined : tint}>
      {text === null ? <Muted>Not set</Muted> : <LongText text={text} />}
    </td>
  );
  return (
    <table aria-label={label} className="w-full table-fixed text-left">
      <thead>
        <tr className="text-muted text-xs *:px-2 *:pb-1 *:font-medium">
          <th className="w-[30%]">Setting</th>
          <th>Before</th>
          <th>After</th>
        </tr>
      </thead>
      <tbody>
        {fields.map(({ field, before, after }) => (
          <tr key={field} className="wrap-anywhere border-t align-top *:px-2 *:py-1.5">
            <th scope="row" className="font-mono font-normal text-xs leading-5">
              {field}
            </th>
            {cell(before, before === after ? undefined : "bg-bad-soft")}
            {cell(after, before === after ? undefined : "bg-good-soft")}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
