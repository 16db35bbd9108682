/** A piece of work that any thread can do. */
export interface Task<Result, Parcel = Result> {
  /** The same in every thread. */
  readonly key: string;
  /** The directory or file that it is about. The thread that last worked there has it parsed, so it goes there first. */
  readonly path: string;
  perform(): Result | Promise<Result>;
  /** The result as plain data for another thread, and back. */
  pack(result: Result): Parcel;
  unpack(parcel: Parcel): Result;
}

/** Hears of each task that this thread has done itself. */
export type OnDone<Result> = (result: Result, tasksLeft: number) => void;

/** The threads that do a check's work, as one of them sees them. */
export interface Team {
  /** Whether this thread's result is the check's. The others only help. */
  readonly leads: boolean;
  /** The results, in the order of the tasks. */
  share<Result, Parcel>(tasks: readonly Task<Result, Parcel>[], onDone?: OnDone<Result>): Promise<Result[]>;
}

export const ALONE: Team = {
  leads: true,
  async share<Result, Parcel>(tasks: readonly Task<Result, Parcel>[], onDone?: OnDone<Result>) {
    const results: Result[] = [];
    for (const task of tasks) {
      const result = await task.perform();
      results.push(result);
      onDone?.(result, tasks.length - results.length);
    }
    return results;
  },
};

export function plainTask<Result>(path: string, perform: () => Result): Task<Result> {
  return { key: path, path, perform, pack: (result) => result, unpack: (parcel) => parcel };
}
