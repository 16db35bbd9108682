import { describe, expect, it } from "vitest";
import { Turns } from "../../src/host/turns.ts";
import { useApp } from "../support/github/app.ts";
import { until } from "../support/github/processes.ts";
import { faulty, manyFiles, times } from "../support/github/sources.ts";

describe("turns", () => {
  /** Work that lasts until it is finished by its name, or stopped. */
  function sharing(places: number, patienceMs: number) {
    const turns = new Turns(places, patienceMs);
    const started: string[] = [];
    const running = new Map<string, () => void>();
    const take = (party: number, name: string, signal = new AbortController().signal) =>
      turns.take(party, signal, (stop) =>
        new Promise((resolve, reject) => {
          started.push(name);
          running.set(name, () => resolve(name));
          stop.addEventListener("abort", () => reject(stop.reason));
        }).finally(() => running.delete(name)),
      );
    async function finish(...names: string[]) {
      for (const name of names) {
        await until(() => running.has(name), 10);
        running.get(name)();
      }
    }
    return { take, finish, started, running };
  }

  it("go round the parties", async () => {
    const { take, finish, started } = sharing(1, 60_000);
    const all = [take(1, "a1"), take(1, "a2"), take(1, "a3"), take(2, "b1"), take(2, "b2"), take(3, "c1")];
    const order = ["a1", "b1", "c1", "a2", "b2", "a3"];
    await finish(...order);
    await Promise.all(all);
    expect(started).toEqual(order);
  });

  it("are all one party's while no other wants any", async () => {
    const { take, finish, started } = sharing(2, 1);
    const all = ["a1", "a2", "a3"].map((name) => take(1, name));
    await finish("a2", "a3", "a1");
    await Promise.all(all);
    expect(started).toEqual(["a1", "a2", "a3"]);
  });

  it("are taken from a party that has several, whose work is then done again", async () => {
    const { take, finish, started } = sharing(2, 1);
    const all = [take(1, "a1"), take(1, "a2"), take(2, "b1")];
    await finish("b1", "a2", "a1");
    expect(await Promise.all(all)).toEqual(["a1", "a2", "b1"]);
    expect(started).toEqual(["a1", "a2", "b1", "a2"]);
  });

  it("are not taken from a party that has only one", async () => {
    const { take, finish, started } = sharing(2, 1);
    const all = [take(1, "a1"), take(2, "b1"), take(3, "c1")];
    await finish("b1", "c1", "a1");
    await Promise.all(all);
    expect(started).toEqual(["a1", "b1", "c1"]);
  });

  it("are given up by work that is no longer wanted, whether it runs or waits", async () => {
    const { take, finish, started, running } = sharing(1, 60_000);
    const unwanted = new AbortController();
    const all = Promise.allSettled([take(1, "a1", unwanted.signal), take(1, "a2", unwanted.signal), take(1, "a3")]);
    await until(() => running.has("a1"));
    unwanted.abort();
    await finish("a3");
    expect((await all).map(({ status }) => status)).toEqual(["rejected", "rejected", "fulfilled"]);
    expect(started).toEqual(["a1", "a3"]);
  });
});

/** Each module spends its whole budget of steps, so together they outlast any test. */
const ENDLESS = manyFiles(2_000, (n) => [
  `m${n}/main.tf`,
  `output "o" { value = length([for a in range(999) : [for b in range(999) : upper("\${a}\${b}${n}")]]) }\n`,
]);

describe("while one installation's slow pull requests hold every thread", () => {
  const app = useApp({ threads: 2, timeoutSeconds: 80 });

  it("another's is reviewed, and a push or closing stops each of the slow ones", async () => {
    const repository = app.repository({ "README.md": "Hello" });
    const slow = times(4, () => repository.open(ENDLESS));
    await app.deliver();
    await until(() => app.github.downloads.length >= 2_000);

    const small = app.repository().open({ "main.tf": faulty("logs") });
    await app.ended("failure");
    expect(small.threads).toHaveLength(1);
    expect(slow.map(({ check }) => check.status)).toEqual(times(4, () => "in_progress"));

    const stopped = slow.map(({ check }) => check);
    for (const pull of slow.slice(0, 2)) pull.forcePush({ "README.md": "Hello again" });
    for (const pull of slow.slice(2)) pull.setState("closed");
    await app.settle();
    expect(stopped.map(({ conclusion }) => conclusion)).toEqual(times(4, () => "cancelled"));
    expect(slow.slice(0, 2).map(({ check }) => check.conclusion)).toEqual(["success", "success"]);
  });
});
