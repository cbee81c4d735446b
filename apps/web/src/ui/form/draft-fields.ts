import { type ChangeEvent, useState } from "react";

// A draft holds what was typed. These turn it into what the schema reads, and leave the schema to name any issue.

/** A part of the draft, and the way to change it. */
export type Editing<Draft> = { draft: Draft; onChange: (changes: Partial<Draft>) => void };

type Binding = { value: string; onChange: (event: ChangeEvent<{ value: string }>) => void };

/** `<TextField {...bind("task")} />`. */
export function binder<Draft>({ draft, onChange }: Editing<Draft>): (key: keyof Draft) => Binding {
  return (key) => ({
    value: String(draft[key] ?? ""),
    onChange: ({ target }) => onChange({ [key]: target.value } as Partial<Draft>),
  });
}

type FlagBinding = { checked: boolean; onChange: (event: ChangeEvent<{ checked: boolean }>) => void };

/** `<Checkbox {...bindFlag(editing, "isOn")} />`. */
export function bindFlag<Draft>({ draft, onChange }: Editing<Draft>, key: keyof Draft): FlagBinding {
  return {
    checked: Boolean(draft[key]),
    onChange: ({ target }) => onChange({ [key]: target.checked } as Partial<Draft>),
  };
}

/** The state of a form whose fields depend on each other. Any other form leaves its state to the controls. */
export function useDraft<Draft>(initial: Draft | (() => Draft)): Editing<Draft> & { bind(key: keyof Draft): Binding } {
  const [draft, setDraft] = useState(initial);
  const onChange = (changes: Partial<Draft>): void => setDraft((was) => ({ ...was, ...changes }));
  return { draft, onChange, bind: binder({ draft, onChange }) };
}

/** The rows of a list, each with its own way to change. */
export function editRows<Row>(rows: Row[], set: (rows: Row[]) => void): (Editing<Row> & { onRemove: () => void })[] {
  return rows.map((draft, index) => ({
    draft,
    onChange: (changes) => set(rows.with(index, { ...draft, ...changes })),
    onRemove: () => set(rows.toSpliced(index, 1)),
  }));
}

let lastKey = 0;

/** Tells rows apart while their names are being typed. */
export const newKey = (): number => ++lastKey;

export const readText = (text: string): string | undefined => text.trim() || undefined;

export function readNumber(text: string): number | string | undefined {
  if (text.trim() === "") return undefined;
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text.trim()) ? Number(text) : text.trim();
}

export const toLines = (values: readonly unknown[] = []): string => values.join("\n");

/** An empty field leaves its key out, unless the stored value was itself empty, which the digest tells apart. */
export function unlessEmpty<T extends object | string>(value: T, stored?: object | string): T | undefined {
  const isEmpty = (one: object | string): boolean => Object.keys(one).length === 0;
  return isEmpty(value) && (stored === undefined || !isEmpty(stored)) ? undefined : value;
}

/** Ids and names may hold commas and spaces, so a list of them has one on each line. */
export function splitLines(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

export function splitNames(text: string): string[] {
  return [...new Set(text.split(",").flatMap((name) => name.trim() || []))];
}
