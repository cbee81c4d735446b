import { hash } from "node:crypto";
import { crc32, deflateSync } from "node:zlib";
import { writeReference } from "../attachments/reference.ts";

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  const framed = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
  framed.writeUInt32BE(data.length);
  framed.writeUInt32BE(crc32(body), body.length + 4);
  return framed;
}

/** A file in the forms that tests compare. */
export function fileOf(content: Buffer, media_type: string) {
  const [base64, digest] = [content.toString("base64"), hash("sha256", content)];
  const reference = writeReference({ media_type, digest, bytes: content.length });
  return { content, media_type, base64, digest, reference, url: `data:${media_type};base64,${base64}` };
}

/** A square PNG of a gradient, which differs with `shade`. It is not compressed, so it has about 3 × side² bytes. */
export function picture(shade = 0, side = 16) {
  const header = Buffer.from([0, 0, side >> 8, side & 255, 0, 0, side >> 8, side & 255, 8, 2, 0, 0, 0]);
  const along = Array.from({ length: side }, (_, at) => Math.floor((at * 255) / side));
  const pixels = Buffer.from(along.flatMap((y) => [0, ...along.flatMap((x) => [x, y, shade])]));
  const chunks = [
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(pixels, { level: 0 })),
    chunk("IEND", Buffer.alloc(0)),
  ];
  return fileOf(Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]), "image/png");
}
