import type { Estimate } from "@crivo/core/statistics/wilson";
import type { Document, Section } from "./document.ts";
import { escapeMarkup } from "./escape-markup.ts";
import { PAGE_STYLE } from "./page-style.ts";

/** One page that needs nothing else, and whose policy lets it load and run nothing. */
export function renderHtml({ title, verdict, lead, criteria, warnings, sections }: Document): string {
  const each = <Item>(items: readonly Item[], render: (item: Item) => string): string => items.map(render).join("\n");
  const findings = each(
    criteria,
    (one) =>
      `<li class="${one.verdict}"><b>${one.verdict}</b><span>${escapeMarkup(one.name)}</span><span>${escapeMarkup(one.message)}</span></li>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escapeMarkup(title)}</title>
<style>${PAGE_STYLE}</style>
</head>
<body>
<main>
<header class="${verdict ?? ""}">
<h1>${verdict ? `<b>${verdict.toUpperCase()}:</b> ` : ""}${escapeMarkup(title)}</h1>
${each(lead, (line) => `<p>${escapeMarkup(line)}</p>`)}
</header>
${warnings.length > 0 ? `<ul class="warnings">${each(warnings, (line) => `<li>${escapeMarkup(line)}</li>`)}</ul>` : ""}
${findings && `<h2>Release gate</h2>\n<ul class="criteria">${findings}</ul>`}
${each(sections, renderSection)}
</main>
</body>
</html>
`;
}

function renderSection({ title, note, table, plot }: Section): string {
  const widest = (plot ?? []).reduce((most, one) => Math.max(most, -(one?.low ?? 0), one?.high ?? 0), 0.1);
  const reach = Math.ceil(widest * 10) * 10;
  const axis = `<th class="plot"><span class="axis"><span>-${reach}</span><span>0</span><span>+${reach}</span></span></th>`;
  const [first, ...headings] = table.headings.map((heading) => `<th>${escapeMarkup(heading)}</th>`);
  const rows = table.rows.map(([name = "", ...cells], index) => {
    const drawn = plot ? `<td class="plot">${drawInterval(plot[index], reach)}</td>` : "";
    const rest = cells.map((cell) => `<td>${escapeMarkup(cell)}</td>`).join("");
    return `<tr><th scope="row">${escapeMarkup(name)}</th>${drawn}${rest}</tr>`;
  });
  return `<h2>${escapeMarkup(title)}</h2>
${note ? `<p class="note">${escapeMarkup(note)}</p>` : ""}
<div class="scroll" tabindex="0"><table>
<thead><tr>${first}${plot ? axis : ""}${headings.join("")}</tr></thead>
<tbody>
${rows.join("\n")}
</tbody>
</table></div>`;
}

/** One row of a forest plot, `reach` points to each side of zero. It has a colour only if it is clear of zero. */
function drawInterval(difference: Estimate | null | undefined, reach: number): string {
  if (!difference) return "";
  const { estimate, low, high } = difference;
  const x = (share: number): string => `${(50 + Math.max(-1, Math.min(1, (share * 100) / reach)) * 50).toFixed(1)}%`;
  return `<svg class="${low > 0 ? "pass" : high < 0 ? "fail" : ""}" aria-hidden="true"><line class="zero" x1="50%" x2="50%" y2="100%"/><line x1="${x(low)}" x2="${x(high)}" y1="50%" y2="50%" stroke-width="2"/><circle cx="${x(estimate)}" cy="50%" r="4"/></svg>`;
}
