import type { ReactNode } from "react";
import { Count, Muted, Time } from "../values.tsx";
import type { Column } from "./table.tsx";

type Look = Omit<Column<never>, "header" | "cell">;

export function countColumn<Row>(header: string, countOf: (row: Row) => number, look?: Look): Column<Row> {
  return { header, align: "right", ...look, cell: (row) => <Count value={countOf(row)} /> };
}

export function timeColumn<Row>(
  header: string,
  timeOf: (row: Row) => string | undefined,
  { exact, ...look }: Look & { exact?: boolean } = {},
): Column<Row> {
  return {
    header,
    ...look,
    cell: (row) => (
      <Muted>
        <Time value={timeOf(row)} exact={exact} />
      </Muted>
    ),
  };
}

/** A row's buttons, at its end. Only screen readers get the header. */
export function actionColumn<Row>(header: string, cell: (row: Row) => ReactNode, look?: Look): Column<Row> {
  return { header, hideHeader: true, align: "right", ...look, cell };
}
