type Query = Record<string, string | null | undefined>;

function withQuery(path: string, query: Query = {}): string {
  const search = new URLSearchParams(
    Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1])),
  );
  return search.size ? `${path}?${search}` : path;
}

/** Every page's address. Names may hold any character, so links are made here and nowhere else. */
export const paths = {
  home: (): string => "/",
  signIn: (next?: string): string => withQuery("/sign-in", { next }),
  inventory: (): string => "/inventory",
  agent: (name: string, query?: Query): string => withQuery(`/agents/${encodeURIComponent(name)}`, query),
  evaluations: (filters?: Query): string => withQuery("/evaluations", filters),
  evaluation: (id: string): string => `/evaluations/${encodeURIComponent(id)}`,
  evaluator: (name: string, query?: Query): string => withQuery(`/evaluators/${encodeURIComponent(name)}`, query),
  workbench: (name: string, query?: Query): string => withQuery(`${paths.evaluator(name)}/workbench`, query),
  /** Not under /evaluators, where any word can be a name. */
  newEvaluator: (query?: Query): string => withQuery("/new-evaluator", query),
  executions: (filters?: Query): string => withQuery("/executions", filters),
  execution: (id: string, query?: Query): string => withQuery(`/executions/${encodeURIComponent(id)}`, query),
  conversation: (id: string, query?: Query): string => withQuery(`/conversations/${encodeURIComponent(id)}`, query),
  senders: (query?: Query): string => withQuery("/senders", query),
  trace: (id: string): string => `/traces/${encodeURIComponent(id)}`,
  mining: (query?: Query): string => withQuery("/mining", query),
  mineCase: (source: Query): string => withQuery("/mining/new-case", source),
  datasets: (): string => "/datasets",
  dataset: (name: string, query?: Query): string => withQuery(`/datasets/${encodeURIComponent(name)}`, query),
  datasetCase: (name: string, id: string, query?: Query): string =>
    withQuery(`${paths.dataset(name)}/cases/${encodeURIComponent(id)}`, query),
  newCase: (name: string): string => `${paths.dataset(name)}/new-case`,
  experiments: (filters?: Query): string => withQuery("/experiments", filters),
  experiment: (id: string, query?: Query): string => withQuery(`/experiments/${encodeURIComponent(id)}`, query),
  experimentCase: (id: string, caseId: string): string => `${paths.experiment(id)}/cases/${encodeURIComponent(caseId)}`,
  newExperiment: (query?: Query): string => withQuery("/experiments/new", query),
  rollouts: (filters?: Query): string => withQuery("/rollouts", filters),
  rollout: (id: string): string => `/rollouts/${encodeURIComponent(id)}`,
  newRollout: (query?: Query): string => withQuery("/rollouts/new", query),
  review: (query?: Query): string => withQuery("/review", query),
  reviewQueue: (name: string): string => `/review/${encodeURIComponent(name)}`,
  reviewNext: (name: string, query?: Query): string => withQuery(`/review/${encodeURIComponent(name)}/next`, query),
  policies: (query?: Query): string => withQuery("/policies", query),
  alerts: (filters?: Query): string => withQuery("/alerts", filters),
  alert: (id: string): string => `/alerts/${encodeURIComponent(id)}`,
  decision: (id: string): string => `/decisions/${encodeURIComponent(id)}`,
  approvals: (filters?: Query): string => withQuery("/approvals", filters),
  audit: (query?: Query): string => withQuery("/audit", query),
  settings: (section: string, query?: Query): string => withQuery(`/settings/${section}`, query),
};

/** Where to go after signing in. Anyone can write `next` into a link, so it is followed only within this site. */
export function destinationOf(next: string | null, origin: string): string {
  const url = URL.parse(next ?? paths.home(), origin);
  return url?.origin === origin ? url.href : paths.home();
}
