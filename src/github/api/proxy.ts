import { EnvHttpProxyAgent, setGlobalDispatcher } from "undici";

/** Node's `fetch`, which Octokit uses, ignores `https_proxy`, `http_proxy` and `no_proxy` by itself. */
export function obeyProxySettings(): void {
  setGlobalDispatcher(new EnvHttpProxyAgent());
}
