import { kindOf } from "../../hcl/operands.ts";
import { replace } from "../../source/edit.ts";
import { code, didYouMean, shown } from "../../values/prose.ts";
import { suggestName } from "../../values/spelling/suggest-name.ts";
import { flatText, partsOf } from "../../values/strings.ts";
import type { Project } from "../project.ts";
import { safe, unsafe } from "../shared/fixes.ts";
import { argumentFixes } from "./call-fixes.ts";
import { type Explanation, type Fault, isFault } from "./fault.ts";
import { whyNull } from "./nulls.ts";

const NETWORK_FUNCTIONS = new Set(["cidrsubnet", "cidrsubnets", "cidrhost", "cidrnetmask"]);

export function explainUnknownFunction(
  { problem: { call }, error }: Fault<"unknown-function">,
  known: Iterable<string>,
): Explanation {
  const suggestion = suggestName(call.name, known, "letters");
  return {
    message: error.message + didYouMean(suggestion),
    fixes: suggestion === undefined ? [] : [unsafe(`Call ${code(suggestion)}.`, [replace(call.nameSpan, suggestion)])],
  };
}

export function explainArguments(fault: Fault<"argument" | "argument-count">, project: Project): Explanation {
  if (!isFault(fault, "argument")) return { message: `The ${fault.error.message}.` };
  return undecodable(fault) ?? outOfRange(fault) ?? refusedArgument(fault, project);
}

function refusedArgument({ problem, error }: Fault<"argument">, project: Project): Explanation {
  const { call, values, index } = problem;
  const value = values[index ?? 0];
  const given =
    value && index !== undefined
      ? ` is given ${value.kind === "unknown" && value.type.kind !== "any" ? kindOf(value) : shown(value)}, and`
      : "";
  return {
    proof: value,
    message: `${code(`${call.name}()`)}${given} fails: ${error.message.replace(/\.$/, "")}.${whyNull(value)}`,
    fixes: argumentFixes(call, values, index ?? 0, project),
  };
}

/** CIDR arithmetic fails on its arguments together, so the message shows them all. */
export function outOfRange({ problem: { call, values }, error }: Fault<"argument">): Explanation | undefined {
  if (!NETWORK_FUNCTIONS.has(call.name)) return undefined;
  const message = `${code(`${call.name}()`)} is given ${values.map(shown).join(", ")}, and fails: ${error.message}.`;
  return { at: call, proof: values[0], message };
}

/**
 * A document that a decoder refuses, reported at its own mistake, so that all its readers make one finding. Nothing where
 * the call is the place to look: for a short value, or for a file of another format.
 */
function undecodable({ problem }: Fault<"argument">): Explanation | undefined {
  const { call, values, flaw } = problem;
  if (!flaw) return undefined;
  const [document] = values;
  const { path, text } = flaw.span.file;
  const isInCode = /\.(?:tf|tofu|hcl|tfvars)$/.test(path);
  if (!document || (isInCode && !flatText(partsOf(document) ?? []).includes("\n"))) return undefined;
  if (call.name === "jsondecode" && /\.ya?ml$/.test(path)) return undefined;
  const reason = flaw.message.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase());
  return {
    at: flaw.span,
    proof: document,
    message: `${code(`${call.name}()`)} cannot read this ${isInCode ? "text" : "file"}: ${reason}.`,
    related: [{ span: call, label: "it is decoded here" }],
    // A comma that a directive repeats is wrong only the last time.
    fixes: text.includes("%{") ? [] : [safe("Mend the JSON.", flaw.repair)],
  };
}
