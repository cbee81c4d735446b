// The rows that people add to a table and that are no records: totals, subtotals and notes.
import { foldForSearch } from "../values/text.ts";
import type { CellType } from "./layout.ts";
import { readDecimal } from "./read-decimal.ts";

const wordsOf = (text: string): string[] => foldForSearch(text).match(/[^\s\d:：.,;()*=#]+/gu) ?? [];
const setOf = (words: string): Set<string> => new Set(wordsOf(words));

const TOTAL = setOf(`total totals subtotal subtotals sub-total grandtotal totales totais totaux sous-total totale totali
  subtotale totaal subtotaal eindtotaal totalt gesamt insgesamt gesamtsumme gesamtergebnis zwischensumme summe razem
  ogółem celkem összesen toplam yhteensä итого итог всего разом σύνολο المجموع الإجمالي סה"כ कुल รวม tổng jumlah
  合计 合計 总计 總計 総計 小计 小計 集計 합계 총계 소계`);
/** Words that are also ordinary labels and topics. */
const STATISTIC = setOf(`sum sums average averages avg mean median count overall min max soma suma somme somma summa som
  média promedio moyenne mittelwert durchschnitt ergebnis anzahl gemiddelde średnia среднее сумма 平均 平均值 평균`);
const NOTE_WORD = `notes?|notas?|nb|n\\.b\\.|obs\\.?|sources?|fontes?|fuentes?|quellen?|bron|hinweis|anmerkung|remarque
  |legend|key|источник|примечание|注|备注|備考|来源|出典|출처`.replace(/\s/g, "");
const NOTE = new RegExp(
  `^([*†‡©¹²³]|[#-]+ |\\(?\\d+ (rows?|records?)\\b|(${NOTE_WORD}) ?[:：]|(exported|generated|printed|downloaded|last updated|end of)\\b)`,
  "i",
);

/** A number as a table shows it, perhaps with a unit or a noun: `1,250`, `$3.10`, `87%`, `12 cases`, `n=12`. */
export const isFigure = (cell: string): boolean =>
  cell.length <= 40 &&
  /^(n ?= ?)?[-+(]?\p{Sc}? ?\d[\d\s.,:'’/]*(%|\p{Sc}|\p{L}+)?\)?$|^([-–—]|n\/a|#.+[!?])$/iu.test(cell.trim());

/** "Total", "Grand total:", "Billing Total", "Total (12 cases)". */
export function isTotalsLabel(cell: string, mayBeStatistic = true): boolean {
  const words = cell.length <= 60 && !cell.includes("?") ? wordsOf(cell) : [];
  if (words.length > 3 || /\p{L}\d/u.test(cell)) return false;
  const isStatistic = mayBeStatistic && words.length === 1 && !/\d/.test(cell) && STATISTIC.has(words[0] ?? "");
  return isStatistic || TOTAL.has(words[0] ?? "") || TOTAL.has(words.at(-1) ?? "");
}

/**
 * `summary` is surely no record, and `doubtful` is for the user to settle. `doubtful_if_last` is a record if one follows
 * it, since in a column of text any words may be data.
 */
export type RowKind = "record" | "summary" | "doubtful" | "doubtful_if_last";

type Tally = { rows: number; sums: number[]; counts: number[] };
const newTally = (): Tally => ({ rows: 0, sums: [], counts: [] });

/** Tells a table's rows apart, given in order and without the blank ones. */
export class SummaryRows {
  readonly #types: readonly CellType[];
  /** Of the whole table, and of the rows since the last subtotal. */
  #tallies = [newTally(), newTally()] as const;
  #previous: readonly string[] = [];
  #isPastTable = false;
  #hasGaps = false;

  constructor(types: readonly CellType[]) {
    this.#types = types;
  }

  classify(cells: readonly string[], followsGap: boolean): RowKind {
    // A gap says nothing in a table that has others, or whose records are lone cells too.
    this.#isPastTable ||= followsGap && !this.#hasGaps && this.#previous.filter((cell) => cell.trim()).length > 1;
    const kind = this.#findKind(cells.map((cell) => cell.trim()));
    if (kind === "summary") {
      this.#tallies = [this.#tallies[0], newTally()];
      this.#isPastTable = true;
    } else if (kind === "record") {
      this.#hasGaps ||= followsGap;
      this.#count(cells);
    }
    return kind;
  }

  /** The table goes on, whatever came before. */
  resume(): void {
    this.#isPastTable = false;
  }

  #findKind(cells: readonly string[]): RowKind {
    const at = cells.findIndex(Boolean);
    const [label = "", ...others] = cells.filter(Boolean);
    const type = this.#types[at];
    // A column of labels or of topics may well say "average", but seldom beside a fraction.
    const mayBeStatistic =
      type !== "name_or_null" || others.some((cell) => cell.length < 30 && /\d[.,]\d*[1-9]/.test(cell));
    if (isTotalsLabel(label, mayBeStatistic) && others.every(isFigure) && label !== this.#previous[at]) {
      if (this.#addsUp(cells, at, label)) return "summary";
      return type === "text" || type === "text_or_json" ? "doubtful_if_last" : "doubtful";
    }
    if (others.length > 0) return "record";
    const isProseForName = type === "name" && /[\s：]/.test(label) && !/\s/.test(this.#previous[at] ?? "");
    if (isProseForName && this.#types.length > 1) return NOTE.test(label) ? "summary" : "doubtful";
    return this.#isPastTable || NOTE.test(label) ? "doubtful_if_last" : "record";
  }

  /** Whether each of its figures is the sum, the count or the mean of the rows above, to the digits that it shows. */
  #addsUp(cells: readonly string[], labelAt: number, label: string): boolean {
    const figures = cells.flatMap((cell, at) => (at !== labelAt && /\d/.test(cell) ? { cell, at } : []));
    const fits = ({ rows, sums, counts }: Tally, cell: string, at: number): boolean =>
      readDecimal(cell.replace(/ \p{L}+$/u, ""), undefined).some((decimal) => {
        const digits = decimal.split(".")[1]?.length ?? 0;
        const [sum = Number.NaN, count = 0] = [sums[at], counts[at]];
        // A whole number that equals the mean is as likely a record's own score.
        const results = [sum, rows, ...(digits > 0 ? [sum / count] : [])];
        return results.some((result) => Math.abs(result - Number(decimal)) <= (digits ? 0.51 * 10 ** -digits : 1e-9));
      });
    const isProven = (tally: Tally): boolean =>
      tally.rows > 1 && figures.every(({ cell, at }) => fits(tally, cell, at));
    // In a file without ids, "Total" and one number may be a question and its answer.
    const isFreeText =
      labelAt === 0 && this.#types[0] === "text_or_json" && !/[:：]$/.test(label) && figures.length < 2;
    return figures.length > 0 && !isFreeText && this.#tallies.some(isProven);
  }

  #count(cells: readonly string[]): void {
    this.#previous = cells;
    for (const tally of this.#tallies) tally.rows++;
    cells.forEach((cell, at) => {
      const [decimal] = cell.length <= 30 && /^\s*[-+$\d]/.test(cell) ? readDecimal(cell, undefined) : [];
      if (decimal === undefined) return;
      for (const { sums, counts } of this.#tallies) {
        sums[at] = (sums[at] ?? 0) + Number(decimal);
        counts[at] = (counts[at] ?? 0) + 1;
      }
    });
  }
}
