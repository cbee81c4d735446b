import type { Figures } from "@crivo/core/calibration/figures";
import { describeFigures } from "@crivo/core/calibration/words";
import type { ReactNode } from "react";
import { Fact, Facts } from "@/ui/card";
import { countColumn } from "@/ui/table/columns";
import { Cell, type Column, Table } from "@/ui/table/table";
import { Unknown } from "@/ui/values";

export const SELECTION_WORDS = { random: "At random", by_class: "By class", targeted: "Targeted" };

type FigureProps = { words: [string, string]; large?: boolean };

export function Figure({ words: [estimate, interval], large }: FigureProps): ReactNode {
  if (!interval) return <Unknown />;
  return (
    <span className="block whitespace-nowrap tabular-nums">
      <span className={large ? "font-semibold text-lg" : undefined}>{estimate}</span>{" "}
      <span className="block text-muted text-xs">{interval}</span>
    </span>
  );
}

export function FigureFacts({ figures }: { figures: Figures }): ReactNode {
  return (
    <Facts>
      {describeFigures([figures]).map(({ name, format }) => (
        <Fact key={name} label={name}>
          <Figure large words={format(figures)} />
        </Fact>
      ))}
    </Facts>
  );
}

type Group = { name: string; figures: Figures };

type FiguresTableProps = { label: string; heading: string; groups: Group[] };

export function FiguresTable({ label, heading, groups }: FiguresTableProps): ReactNode {
  const columns: Column<Group>[] = [
    { header: heading, cell: ({ name }) => <Cell>{name}</Cell> },
    countColumn("Labels", ({ figures }) => figures.labels),
    ...describeFigures(groups.map(({ figures }) => figures)).map(
      ({ name, format }): Column<Group> => ({
        header: name,
        align: "right",
        cell: ({ figures }) => <Figure words={format(figures)} />,
      }),
    ),
  ];
  return <Table label={label} columns={columns} rows={groups} />;
}
