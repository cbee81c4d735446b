import { type Finding, failed, ok, warning } from "@crivo/services/operate/doctor/finding";

const GIB = 2 ** 30;
/** PostgreSQL's write-ahead log alone may take 2 GiB. */
const FREE_BYTES = { failed: GIB / 2, warning: 4 * GIB };
const LOW_FREE_SHARE = 0.05;

export function checkNode(version: string): Finding {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major >= 24 || (major === 22 && minor >= 19)) return ok(`Node.js ${version} is supported.`);
  return failed(`Node.js ${version} is not supported.`, "Use Node.js 24, or run `bin/crivo`, which fetches it.");
}

export function checkDisk(folder: string, disk: { bavail: number; blocks: number; bsize: number }): Finding {
  const free = disk.bavail * disk.bsize;
  const share = disk.bavail / disk.blocks;
  const message = `${(free / GIB).toFixed(1)} GiB (${Math.floor(share * 100)}%) is free for ${folder}.`;
  const fix = "Make room, or set a retention period. On a full disk PostgreSQL stops.";
  if (free < FREE_BYTES.failed) return failed(message, fix);
  return free < FREE_BYTES.warning || share < LOW_FREE_SHARE ? warning(message, fix) : ok(message);
}
