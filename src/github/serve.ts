import { once } from "node:events";
import { copyFileSync, existsSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { getPrivateKey } from "@probot/get-private-key";
import { createProbot, type Logger, run } from "probot";
import { obeyProxySettings } from "./api/proxy.ts";
import { PlainOctokit, Service } from "./app/service.ts";
import { loadEnvFile, readSettings } from "./app/settings.ts";
import { answerStatus } from "./app/status-routes.ts";
import { Sweep } from "./app/sweep.ts";
import { listen } from "./app/webhooks.ts";

/** Within the 30 seconds that Kubernetes, ECS and Heroku give a process before they kill it. */
const DRAIN_MS = 25_000;
const MANIFEST = "app.yml";

/** The GitHub App. Without credentials, it serves Probot's page for registering one. */
export async function serve(): Promise<void> {
  loadEnvFile();
  obeyProxySettings();
  const settings = readSettings(process.env);
  // Probot would take a missing key for a first start, and offer to register a second App.
  if (settings.appId) requirePrivateKey();
  const started: { service?: Service } = {};

  const server = await run(
    async (probot, { addHandler }) => {
      if (!process.env.WEBHOOK_SECRET)
        throw new Error(
          "WEBHOOK_SECRET is not set, so anybody could send webhooks. Set it to the App's webhook secret.",
        );
      const service = (started.service = await Service.start(probot, settings));
      listen(probot, service.queue);
      addHandler((request, response) => answerStatus(service, request, response));
      // Where there is no proxy, Probot registers the App with the server's root as its webhook URL.
      addHandler(await probot.getNodeMiddleware({ path: "/" }));
    },
    { Octokit: PlainOctokit, env: probotEnv() },
  ).catch(async (error: unknown) => {
    await started.service?.drain();
    throw error;
  });

  const { service } = started;
  if (!service) {
    provideManifest();
    return;
  }
  const sweep = new Sweep(service);
  sweep.start();
  drainOnSigterm(service.log, async () => {
    sweep.stop();
    await server.stop();
    await service.drain();
  });
}

/** One more process for the jobs that a server puts in Redis. It listens only if it is given a port. */
export async function worker({ port }: { readonly port?: number } = {}): Promise<void> {
  loadEnvFile();
  obeyProxySettings();
  const settings = readSettings(process.env);
  if (!settings.redisUrl) throw new Error("REDIS_URL is not set, and a worker takes its jobs from Redis.");
  if (!settings.appId)
    throw new Error("APP_ID is not set. A worker needs the same APP_ID and private key as the server.");
  requirePrivateKey();
  const logging = { LOG_LEVEL: "info", LOG_FORMAT: process.env.NODE_ENV === "production" ? "json" : "pretty" } as const;
  const probot = createProbot({ env: { ...logging, ...probotEnv() }, overrides: { Octokit: PlainOctokit } });

  const server = port === undefined ? undefined : createServer().listen(port, process.env.HOST ?? "localhost");
  if (server) await once(server.unref(), "listening");
  const service = await Service.start(probot, settings);
  server?.on("request", (request, response) => {
    void answerStatus(service, request, response).then((isAnswered) => isAnswered || response.writeHead(404).end());
  });
  drainOnSigterm(service.log, () => service.drain());
  service.log.info("Waiting for jobs.");
}

function requirePrivateKey(): void {
  if (!getPrivateKey())
    throw new Error("APP_ID is set, but there is no private key. Set PRIVATE_KEY or PRIVATE_KEY_PATH.");
}

/** Probot would use Redis for a throttle that is off here, and download a client for it at run time. */
function probotEnv(): NodeJS.ProcessEnv {
  return { ...process.env, REDIS_URL: "" };
}

/** Probot reads the App's permissions from the working directory, and without them would register an App with none. */
function provideManifest(): void {
  const packageDirectory = dirname(createRequire(import.meta.url).resolve("#package"));
  if (!existsSync(MANIFEST)) copyFileSync(join(packageDirectory, MANIFEST), MANIFEST);
}

function drainOnSigterm(log: Logger, drain: () => Promise<void>): void {
  let isDraining = false;
  // A process manager and npm may each pass the signal on.
  process.on("SIGTERM", () => {
    if (isDraining) return;
    isDraining = true;
    log.info("Finishing the jobs in hand.");
    setTimeout(() => {
      log.warn("Stopping with jobs unfinished. Another worker or the next start will take them up.");
      process.exit(0);
    }, DRAIN_MS);
    void drain().then(() => process.exit(0));
  });
}
