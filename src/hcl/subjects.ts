import type { Subject } from "../values/sink.ts";
import type { Scenario } from "../values/scenario.ts";
import type { Scope } from "./scope.ts";
import type { Attribute, Block } from "./ast.ts";
import type { EvaluationError } from "./evaluation-error.ts";
import type { LatentError } from "./latent.ts";

/** An error that the real tool would meet in an attribute, whichever language the file is in. */
export interface HclFailure extends Subject {
  readonly scenario: Scenario;
  readonly scope: Scope;
  readonly attribute: Attribute;
  /** The innermost block around the attribute, where the language keeps track of it. */
  readonly block?: Block | undefined;
  readonly error: EvaluationError;
  /** What it takes for a latent error to be raised. */
  readonly awaits?: LatentError["awaits"];
}

export interface HclSubjects {
  /** Each language emits a subtype of its own, which tells where the attribute is. */
  "hcl.error": HclFailure;
}
