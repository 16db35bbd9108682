import type { Task } from "../engine/executor.ts";

/**
 * Tasks that every thread is sent, and each of which is done by the first to take it. Handing them out one by one would
 * leave the workers waiting whenever the main thread is at a task of its own.
 */
export interface TaskQueue<T extends Task = Task> {
  readonly tasks: readonly T[];
  /** In shared memory: a flag for each task, and then the number of flags that are set. */
  readonly taken: Int32Array;
}

export function queueOf<T extends Task>(tasks: readonly T[]): TaskQueue<T> {
  return { tasks, taken: new Int32Array(new SharedArrayBuffer((tasks.length + 1) * Int32Array.BYTES_PER_ELEMENT)) };
}

export function countLeft({ tasks, taken }: TaskQueue): number {
  return tasks.length - Atomics.load(taken, tasks.length);
}

/** Takes free tasks one at a time, first those whose paths this thread has `parsed`. It adds to that set. */
export function* takeFrom<T extends Task>({ tasks, taken }: TaskQueue<T>, parsed: Set<string>): Generator<[number, T]> {
  const rank = ([, { target }]: [number, T]): number => (parsed.has(target.path) ? 0 : 1);
  for (const [index, task] of [...tasks.entries()].sort((a, b) => rank(a) - rank(b))) {
    if (Atomics.exchange(taken, index, 1) === 1) continue;
    Atomics.add(taken, tasks.length, 1);
    parsed.add(task.target.path);
    yield [index, task];
  }
}
