import { clsx } from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import { Button } from "../button.tsx";
import { CopyButton } from "../copy-button.tsx";
import { formatNumber } from "../format.ts";
import { Muted } from "../values.tsx";
import { AttachmentsIn } from "./attachments.tsx";

const FIRST_CHARS = 3000;
const MORE_CHARS = 50_000;

/** Text of any length, always as text. Only its start is laid out until more is asked for. */
export function LongText({ text, mono }: { text: string; mono?: boolean }): ReactNode {
  const [limit, setLimit] = useState(FIRST_CHARS);
  if (text === "") return <Muted>Empty</Muted>;
  // The cut may fall inside an emoji.
  const shown = text.length > limit ? text.slice(0, limit).replace(/[\ud800-\udbff]$/, "") : text;
  return (
    <div className="min-w-0">
      <div
        dir={mono ? "ltr" : "auto"}
        className={clsx("wrap-anywhere whitespace-pre-wrap", mono && "font-mono text-xs/5")}
      >
        {shown}
      </div>
      {text.length > limit && (
        <div className="mt-2 flex flex-wrap items-center gap-2 text-muted text-xs">
          <Button size="small" onClick={() => setLimit(limit + MORE_CHARS)}>
            Show more
          </Button>
          {formatNumber(limit)} of {formatNumber(text.length)} characters
        </div>
      )}
    </div>
  );
}

/** A labelled block that scrolls by itself. Copying takes the whole text, shown or not. */
export function TextViewer({ label, text, mono }: { label: string; text: string; mono?: boolean }): ReactNode {
  return (
    <figure aria-label={label} className="min-w-0 rounded-md border bg-sunken">
      <figcaption className="flex items-center justify-between gap-2 pt-0.5 pr-0.5 pl-3 font-medium text-muted text-xs">
        <span className="truncate">{label}</span>
        <CopyButton text={text} what={label.toLowerCase()} />
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus */}
      <div tabIndex={0} className="max-h-[32rem] overflow-y-auto rounded-b-md px-3 pb-2.5">
        <LongText text={text} mono={mono} />
      </div>
    </figure>
  );
}

/** Any JSON value: a string as it is, the rest indented. The API client keeps big integers' digits, and so does this. */
export function JsonViewer({ label, value }: { label: string; value: unknown }): ReactNode {
  const text = useMemo(() => (typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2)), [value]);
  return <TextViewer label={label} text={text} mono={typeof value !== "string"} />;
}

/** A field of a run, with the attachments that it names. */
export function FieldViewer({ label, value }: { label: string; value: unknown }): ReactNode {
  return (
    <div className="min-w-0">
      <JsonViewer label={label} value={value} />
      <AttachmentsIn value={value} />
    </div>
  );
}
