export type * from "./api-types.ts";
export { Crivo, type CrivoOptions } from "./crivo.ts";
export { CrivoError } from "./errors.ts";
export type { ExperimentAgent, ExperimentOptions, Trial } from "./experiment-types.ts";
export { type GateOptions, GateRefusedError } from "./gate.ts";
export type { Drop, DropReason, RecordingStats } from "./recorder.ts";
export type { Rollout, RolloutOptions, VersionChoice } from "./rollout.ts";
export type { ExecutionFields, Run } from "./run.ts";
