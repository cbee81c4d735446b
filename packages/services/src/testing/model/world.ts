import type { TestOrg } from "../test-install.ts";
import type { Target } from "./events.ts";
import { isAccountedFor } from "./oracle.ts";
import type { OracleRecord } from "./oracle-record.ts";
import { isSelected, type Subject } from "./oracle-subjects.ts";

export type World = {
  org: TestOrg;
  record: OracleRecord;
  setClocksAhead(hours: number): Promise<void>;
  /** Told of each kind of thing that happens, so that a test can see how far its histories reach. */
  reach(what: string): void;
};

export function findTarget(record: OracleRecord, { among, pick }: Target, from = record.subjects): Subject | undefined {
  const fits = {
    all: (one: Subject) => isSelected(record.current, one),
    bad: (one: Subject) => one.truth !== "good" || one.mistake !== "none",
    unaccounted: (one: Subject) => one.chosenBy.size > 0 && !isAccountedFor(record, one),
    labelled: (one: Subject) => one.label !== undefined,
    rated: (one: Subject) => record.opinions.on(one) !== undefined,
  };
  const subjects = from.filter(fits[among]);
  return subjects[pick % subjects.length];
}
