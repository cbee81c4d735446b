export type * from "./api-types.ts";
export { Crivo, type CrivoOptions } from "./crivo.ts";
export { CrivoError } from "./errors.ts";
export type { ExperimentOptions } from "./experiment.ts";
export { type GateOptions, GateRefusedError } from "./gate.ts";
export type { Drop, DropReason, RecordingStats } from "./recorder.ts";
export type { ExecutionFields, Run } from "./run.ts";
export type { ExperimentAgent, Trial } from "./trial.ts";
