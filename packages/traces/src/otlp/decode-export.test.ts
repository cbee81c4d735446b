import { damaged, mutatedJson, seeded } from "@crivo/core/testing/malformed";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { toProtobuf } from "../testing/protobuf.ts";
import { chat, exportOf, span } from "../testing/spans.ts";
import { decodeExport } from "./decode-export.ts";
import { ExportTooLarge, UnreadableExport } from "./errors.ts";

const attributes = [
  { key: "list", value: { arrayValue: { values: [{ boolValue: true }, { doubleValue: 0.5 }] } } },
  { key: "map", value: { kvlistValue: { values: [{ key: "n", value: { intValue: "812" } }] } } },
  { key: "bytes", value: { bytesValue: "AAEC" } },
];
const PLAIN = exportOf("ab".repeat(16), [span(1, 0, chat("a"), { status: { code: 2 } }), span(2, 1)]);
const VALID = exportOf("ab".repeat(16), [
  span(1, 0, chat("a"), { kind: 2, flags: 256, status: { code: 2, message: "It failed" } }),
  span(
    2,
    1,
    {},
    { attributes, droppedAttributesCount: 1, events: [{ name: "exception", timeUnixNano: "1", attributes }] },
  ),
]);

test.each([
  ["json", fc.oneof(mutatedJson(VALID).map(Buffer.from), damaged(JSON.stringify(VALID)))],
  [
    "protobuf",
    fc.oneof({ weight: 9, arbitrary: damaged(toProtobuf(PLAIN)) }, { weight: 1, arbitrary: fc.uint8Array() }),
  ],
])("malformed %s is refused as such, or gives spans that can be stored", (encoding, bodies) => {
  const outcomes = new Set();
  fc.assert(
    fc.property(bodies, (body) => {
      try {
        const { traces } = decodeExport(body, encoding);
        for (const [traceId, spans] of traces) {
          expect(traceId).toMatch(/^[\da-f]{32}$/);
          for (const { id, start_us, end_us } of JSON.parse(JSON.stringify(spans)))
            expect([id.length, start_us >= 0, typeof end_us]).toEqual([16, true, "number"]);
        }
        outcomes.add("read");
      } catch (error) {
        if (!(error instanceof UnreadableExport || error instanceof ExportTooLarge)) throw error;
        outcomes.add("refused");
      }
    }),
    seeded(500),
  );
  expect(outcomes.size).toBe(2);
});
