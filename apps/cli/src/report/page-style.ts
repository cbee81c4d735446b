export const PAGE_STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1c1f24, #e8eaed); --soft: light-dark(#59616c, #a2aab5);
  --line: light-dark(#e0e3e8, #333941); --page: light-dark(#fff, #15181c); --pass: light-dark(#14703c, #63d08f);
  --fail: light-dark(#b3261e, #ff8f87); --inconclusive: light-dark(#845400, #eebf55); }
body { margin: 0 auto; max-width: 66rem; padding: 2rem 1rem 4rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
header { border-left: 5px solid var(--tone, var(--line)); padding: .9rem 1.2rem; border-radius: 6px;
  background: color-mix(in srgb, var(--tone, var(--soft)) 7%, transparent); }
h1 { margin: 0 0 .4rem; font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 2.2rem 0 .3rem; font-size: 1.05rem; }
p { margin: .3rem 0; }
.pass { --tone: var(--pass); } .fail { --tone: var(--fail); } .inconclusive { --tone: var(--inconclusive); }
b { color: var(--tone); }
.note { color: var(--soft); font-size: .9rem; }
.warnings, .criteria { padding: 0; list-style: none; }
.warnings li { margin: .4rem 0; padding-left: .8rem; border-left: 3px solid var(--inconclusive); }
.criteria li { display: grid; grid-template-columns: 7rem 22rem 1fr; gap: 0 1rem; padding: .45rem 0;
  border-top: 1px solid var(--line); overflow-wrap: anywhere; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .35rem 1rem .35rem 0; text-align: left; border-bottom: 1px solid var(--line); }
thead th { color: var(--soft); font-size: .85rem; }
tbody th { width: 19rem; font-weight: 500; }
.plot { width: 32%; min-width: 8rem; padding-block: 0; }
.axis { display: flex; justify-content: space-between; }
svg { display: block; width: 100%; height: 2.2rem; overflow: visible; stroke: var(--tone, var(--soft)); fill: var(--tone, var(--soft)); }
.zero { stroke: var(--soft); stroke-dasharray: 2 3; }
@media (max-width: 52rem) { .criteria li { grid-template-columns: 1fr; } td { white-space: nowrap; } }
`;
