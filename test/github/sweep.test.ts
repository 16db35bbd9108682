import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Sweep } from "../../src/github/app/sweep.ts";
import { useApp } from "../support/github/app.ts";
import { badGateway } from "../support/github/faults.ts";
import { faulty, times } from "../support/github/sources.ts";

const files = { "main.tf": faulty("logs") };

describe("the sweep", () => {
  const app = useApp();
  const leaveRunning = (run) => Object.assign(run, { status: "in_progress", conclusion: null });

  it("reviews recent pull requests and merge groups whose deliveries were lost, and no others", async () => {
    const done = await app.reviewed(files);
    const [lost, old, closed] = times(3, () => done.repository.open(files));
    old.updatedAt = new Date(Date.now() - 30 * 86_400_000);
    closed.state = "closed";
    const merged = done.joinMergeQueue();
    await app.sweep();
    expect([done, lost, old, closed].map(({ reviews }) => reviews.length)).toEqual([1, 1, 0, 0]);
    expect(done.repository.checkRuns.map(({ head_sha }) => head_sha).sort()).toEqual(
      [done.head.sha, lost.head.sha, merged.sha].sort(),
    );
  });

  it("finishes a check that was left running after its review was posted", async () => {
    const pull = await app.reviewed(files);
    leaveRunning(pull.check);
    await app.sweep();
    expect(pull.repository.checkRuns).toMatchObject([{ conclusion: "failure", annotations: [{}] }]);
    expect(pull.reviews).toHaveLength(1);
  });

  it.each([
    ["a push", (pull) => pull.push({ "README.md": "Hello" })],
    ["a force push", (pull) => pull.forcePush(files)],
    ["closing", (pull) => (pull.state = "closed")],
  ])("cancels a check that %s left behind", async (_, moveOn) => {
    const pull = await app.reviewed(files);
    const left = leaveRunning(pull.check);
    moveOn(pull);
    await app.sweep();
    expect(left.conclusion).toBe("cancelled");
    expect(pull.check.status).toBe("completed");
  });

  it("runs at the start and then every 15 minutes, until it is stopped", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const sweep = new Sweep(app.service());
    const run = vi.spyOn(sweep, "run").mockResolvedValue();
    sweep.start();
    await vi.advanceTimersByTimeAsync(31 * 60_000);
    sweep.stop();
    await vi.advanceTimersByTimeAsync(60 * 60_000);
    expect(run).toHaveBeenCalledTimes(3);
  });

  it("goes on past an installation that fails", async () => {
    const [first, second] = times(2, () => app.repository().open(files));
    app.github.inject(/installation\/repositories/, () => ({ status: 403, body: { message: "Suspended" } }));
    await app.sweep();
    expect([first.reviews.length, second.reviews.length]).toEqual([0, 1]);
  });

  it("finds a merge group whose pull request has been waiting for long", async () => {
    const pull = await app.reviewed(files);
    const merged = pull.joinMergeQueue();
    pull.updatedAt = new Date(0);
    await app.sweep();
    expect(pull.repository.checksOn(merged)).toMatchObject([{ conclusion: "failure" }]);
  });

  it("spends no request on an idle repository, and still finds the one that wakes up", async () => {
    const { github } = app;
    const repositories = times(250, (n) => github.createRepository({}, { name: `idle/r${n}`, installation: 900 }));
    for (const repository of repositories) repository.open(files).updatedAt = new Date(Date.now() - 30 * 86_400_000);
    const sweep = new Sweep(app.service());
    await sweep.run();
    expect(github.charged.splice(0)).toEqual(times(3, () => "GET /installation/repositories"));

    github.requests.length = 0;
    await sweep.run();
    expect(github.charged).toEqual([]);
    expect(github.requests.filter((request) => request.startsWith("query"))).toHaveLength(3);

    const [pull] = repositories[234].pulls;
    pull.push({ "main.tf": faulty("woken") });
    await sweep.run();
    await app.idle();
    expect(repositories.flatMap(({ checkRuns }) => checkRuns)).toMatchObject([{ head_sha: pull.head.sha }]);
  });

  it("asks about fewer repositories at once where GitHub times out", async () => {
    const { github } = app;
    const pulls = times(40, (n) => github.createRepository({}, { name: `slow/r${n}`, installation: 901 }))
      .slice(-1)
      .map((last) => last.open(files));
    github.inject(
      /query Activity/,
      (proceed, { variables }) => (variables.ids.length > 20 ? badGateway(proceed, {}) : proceed()),
      9,
    );
    await app.sweep();
    expect(pulls[0].check.conclusion).toBe("failure");
    expect(github.requests.filter((request) => request === "query Activity")).toHaveLength(3);
  });
});
