import type { Mapping } from "@crivo/core/files/reading";
import { describeIssue } from "@crivo/core/values/issues";
import { isJsonObject, toText } from "@crivo/core/values/json";
import { type ReactNode, useState } from "react";
import type { RouteOutput } from "@/api/route-types";
import { Button } from "../button.tsx";
import { Notice } from "../notice.tsx";
import { Select } from "./controls.tsx";
import { SelectField } from "./fields.tsx";

export type FilePreview = RouteOutput<"POST /imports/preview">;
export type Choices = { map: Mapping; sheet?: string; time_zone?: string };
type FileColumn = FilePreview["columns"][number];

const VALUE_CHARS = 300;
const BOX = "max-h-72 overflow-auto rounded-lg border";
const HEADING = "sticky top-0 z-10 bg-raised px-3 py-1.5 text-left font-medium text-muted text-xs";

function fieldOf({ name, field }: FileColumn, map: Mapping): string {
  return Object.keys(map).find((one) => map[one] === name) ?? (field && !(field in map) ? field : "");
}

function withChoice(map: Mapping, { name, field: own }: FileColumn, field: string): Mapping {
  const next = Object.fromEntries(Object.entries(map).filter(([, column]) => column !== name));
  // Its heading would otherwise go on filling the field.
  if (own) next[own] ??= "";
  if (field === own) delete next[field];
  else if (field) next[field] = name;
  return next;
}

type MapperProps = { preview: FilePreview; choices: Choices; disabled: boolean; onChange: (choices: Choices) => void };

/** A file's columns, each with some of its values and the field that it fills. */
export function ColumnMapper({ preview, choices, disabled, onChange }: MapperProps): ReactNode {
  const { format, sheets, columns, fields } = preview;
  const [isOverruled, setOverruled] = useState(false);
  const { map, sheet = "", time_zone = "" } = choices;
  const suggested = Object.entries(preview.suggested).filter(([field]) => !(field in map));
  const hasTimes = columns.some((column) => fieldOf(column, map) === "started_at");
  if (format && !isOverruled) {
    const overrule = (
      <Button size="small" disabled={disabled} onClick={() => setOverruled(true)}>
        Map its columns instead
      </Button>
    );
    return <Notice title={`Recognised: ${format}`} actions={columns.length > 0 && overrule} />;
  }
  return (
    <>
      {(sheets.length > 1 || (sheets.length > 0 && columns.length === 0)) && (
        <SelectField
          name="sheet"
          label="Sheet"
          options={[{ value: "", label: "Choose, unless only one is visible" }, ...sheets]}
          value={sheet}
          disabled={disabled}
          onChange={({ target }) => onChange({ map: {}, sheet: target.value || undefined })}
        />
      )}
      {suggested.length > 0 && (
        <Notice
          title="Suggested by the columns' names"
          actions={
            <Button
              size="small"
              disabled={disabled}
              onClick={() => onChange({ ...choices, map: { ...map, ...Object.fromEntries(suggested) } })}
            >
              Use suggestions
            </Button>
          }
        >
          {suggested.map(([field, column]) => `${column} as ${field}`).join(", ")}
        </Notice>
      )}
      {columns.length > 0 && (
        <div className={BOX}>
          <table aria-label="The file's columns" className="w-full table-fixed">
            <thead>
              <tr>
                <th className={HEADING}>Column and values</th>
                <th className={`${HEADING} w-2/5`}>Field</th>
              </tr>
            </thead>
            <tbody>
              {columns.map((column) => (
                <tr key={column.name} className="border-t">
                  <td className="px-3 py-1.5">
                    <p className="wrap-anywhere font-medium">{column.name}</p>
                    <p className="truncate text-muted text-xs">{column.samples.join(" · ") || "Empty"}</p>
                  </td>
                  <td className="px-3 py-1.5">
                    <Select
                      aria-label={`Field for ${column.name}`}
                      options={[{ value: "", label: "None" }, ...fields]}
                      value={fieldOf(column, map)}
                      disabled={disabled}
                      onChange={({ target }) => onChange({ ...choices, map: withChoice(map, column, target.value) })}
                    />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {hasTimes && (
        <SelectField
          name="time_zone"
          label="Time zone"
          hint="For times that name none."
          options={[{ value: "", label: "Each time names its own" }, "UTC", ...timeZones()]}
          value={time_zone}
          disabled={disabled}
          onChange={({ target }) => onChange({ ...choices, time_zone: target.value || undefined })}
        />
      )}
    </>
  );
}

const timeZones = (): string[] => Intl.supportedValuesOf("timeZone").filter((zone) => zone !== "UTC");

/** The first records as they would be stored, and why others would not be. */
export function FirstRecords({ preview: { records, issues } }: { preview: FilePreview }): ReactNode {
  const rows = records.map(({ line, value }) => ({
    line,
    cells: new Map(isJsonObject(value) ? Object.entries(value) : []),
  }));
  const fields = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  return (
    <>
      {rows.length > 0 && (
        <section aria-label="The first records">
          <h3 className="mb-1 font-medium">The first records, as they would be stored</h3>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be in the keyboard's reach. */}
          <div className={BOX} tabIndex={0}>
            <table className="min-w-full text-xs">
              <thead>
                <tr>
                  <th className={HEADING}>Line</th>
                  {fields.map((field) => (
                    <th key={field} className={HEADING}>
                      {field}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map(({ line, cells }, index) => (
                  <tr key={index} className="border-t align-top">
                    <td className="px-3 py-1.5 text-muted tabular-nums">{line}</td>
                    {fields.map((field) => (
                      <td key={field} className="px-3 py-1.5">
                        <p className="wrap-anywhere line-clamp-3 w-max max-w-44">
                          {toText(cells.get(field) ?? "").slice(0, VALUE_CHARS)}
                        </p>
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        </section>
      )}
      {issues.length > 0 && (
        <Notice tone="warn" title="Not ready to import">
          {issues.slice(0, 3).map((issue, index) => (
            <p key={index}>{`${issue.line ? `Line ${issue.line}: ` : "The file "}${describeIssue(issue)}`}</p>
          ))}
        </Notice>
      )}
    </>
  );
}
