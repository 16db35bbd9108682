import type { Workspace } from "../source/workspace.ts";
import { evaluateJob, type Evaluation, type Job } from "./evaluation.ts";
import type { Versions } from "./versions.ts";

export interface Task {
  /** The same in every thread. */
  readonly key: string;
  readonly job: Job;
  readonly workspace: Workspace;
  readonly rendersPolicies?: boolean;
}

/** Hears of each task that this thread has done itself. */
export type OnEvaluated = (evaluation: Evaluation, tasksLeft: number) => void;

/** The threads that do a check's evaluating, as one of them sees them. */
export interface Team {
  /** Whether this thread's result is the check's. The others only help to evaluate. */
  readonly leads: boolean;
  evaluate(tasks: readonly Task[], onEvaluated?: OnEvaluated): Promise<Map<Task, Evaluation>>;
}

export function evaluateTask({ job, workspace, rendersPolicies }: Task): Promise<Evaluation> {
  return evaluateJob(job, workspace, rendersPolicies);
}

export const ALONE: Team = {
  leads: true,
  async evaluate(tasks, onEvaluated) {
    const evaluations = new Map<Task, Evaluation>();
    for (const task of tasks) {
      const evaluation = await evaluateTask(task);
      evaluations.set(task, evaluation);
      onEvaluated?.(evaluation, tasks.length - evaluations.size);
    }
    return evaluations;
  },
};

/** The tasks' evaluations, of which the team makes only those that `memory` has none for that still holds. */
export async function recallOrEvaluate(
  tasks: readonly Task[],
  memory: Versions<Evaluation>,
  team: Team,
  onEvaluated?: OnEvaluated,
): Promise<Evaluation[]> {
  const recalled = tasks.map(({ key, workspace }) => memory.find(key, ({ reads }) => reads.holdIn(workspace)));
  const fresh = await team.evaluate(
    tasks.filter((_, index) => !recalled[index]),
    onEvaluated,
  );
  for (const [{ key }, evaluation] of fresh) memory.add(key, evaluation);
  return tasks.flatMap((task, index) => recalled[index] ?? fresh.get(task) ?? []);
}
