import { cloudformation } from "./cloudformation/language.ts";
import { Engine, type EngineOptions } from "./engine/engine.ts";
import { Registry } from "./engine/registry.ts";
import { RULES } from "./rules/index.ts";
import { terraform } from "./terraform/language.ts";
import { terragrunt } from "./terragrunt/language.ts";

/** Units come first, since only evaluating one tells which module it calls. */
export const LANGUAGES = [terragrunt, terraform, cloudformation];

export const REGISTRY = new Registry(LANGUAGES, RULES);

/** An engine with all of preapply's languages and rules. */
export function createEngine(options: Omit<EngineOptions, "languages" | "rules"> = {}): Engine {
  return new Engine({ ...options, languages: LANGUAGES, rules: RULES });
}
