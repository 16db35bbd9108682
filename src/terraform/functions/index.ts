import type { Call } from "../../hcl/ast.ts";
import { evaluate } from "../../hcl/evaluate.ts";
import type { HclFunction, Scope } from "../../hcl/scope.ts";
import { typeConstraint } from "../../hcl/type-constraint.ts";
import { once } from "../../source/lazy.ts";
import { ANY, NUMBER, STRING } from "../../values/type.ts";
import { passed, type Value } from "../../values/value.ts";
import { can, tryEach } from "./attempts.ts";
import { type Builtin, builtin, type Builtins, wrongCount } from "./builtin.ts";
import { conversionFunctions } from "./conversions.ts";
import { documentFunctions } from "./documents.ts";
import { encodingFunctions } from "./encodings.ts";
import { fileFunctions } from "./files.ts";
import { formatFunctions } from "./format.ts";
import { hashFunctions } from "./hashes.ts";
import { type FileAccess, Invocation } from "./invocation.ts";
import { listFunctions } from "./lists.ts";
import { mapFunctions, mergedFrom } from "./maps.ts";
import { networkFunctions } from "./networks.ts";
import { numberFunctions } from "./numbers.ts";
import { NULLABLE, some } from "./parameters.ts";
import { patternFunctions } from "./patterns.ts";
import { queryFunctions } from "./queries.ts";
import { setFunctions } from "./sets.ts";
import { stringFunctions } from "./strings.ts";
import { templateFunctions } from "./templates.ts";
import { timeFunctions } from "./times.ts";

export type { FileAccess } from "./invocation.ts";

const untilApply = (call: Invocation): Value => ({
  ...call.unseen(STRING, "differs on every run"),
  until: "apply",
  notNull: true,
});

const unpredictableFunctions = (): Builtins => ({
  timestamp: builtin({ takes: [] }, untilApply),
  uuid: builtin({ takes: [] }, untilApply),
  bcrypt: builtin({ takes: [some(STRING)], rest: some(NUMBER) }, untilApply),
  plantimestamp: builtin({ takes: [] }, (call) => call.unseen(STRING, "time of the plan")),
  rsadecrypt: builtin({ takes: [some(STRING), some(STRING)] }, (call) => call.unseen(STRING, "decrypted text")),
});

const builtins = once(
  (): ReadonlyMap<string, Builtin> =>
    new Map(
      [
        conversionFunctions,
        documentFunctions,
        encodingFunctions,
        fileFunctions,
        formatFunctions,
        hashFunctions,
        listFunctions,
        mapFunctions,
        networkFunctions,
        numberFunctions,
        patternFunctions,
        queryFunctions,
        setFunctions,
        stringFunctions,
        templateFunctions,
        timeFunctions,
        unpredictableFunctions,
      ].flatMap((family) => Object.entries(family())),
    ),
);

const providerFunction = once(() =>
  builtin({ takes: [], rest: NULLABLE }, (call) => call.unseen(ANY, "provider function")),
);

/** Its second argument is a type, not a value. */
function convertTo(syntax: Call, scope: Scope, files: FileAccess): Value {
  const [subject, constraint, extra] = syntax.arguments;
  if (!subject || !constraint || extra) throw wrongCount(syntax, 2, "");
  const value = evaluate(subject, scope);
  const call = new Invocation([value], syntax, scope, files);
  const type = typeConstraint(constraint);
  return type ? passed(call.converted(value, type, 0), syntax) : call.unseen(ANY, "type that is not understood");
}

const LAZY_FUNCTIONS = new Map<string, (call: Call, scope: Scope, files: FileAccess) => Value>([
  ["try", tryEach],
  ["can", can],
  ["convert", convertTo],
]);

/** The functions of Terraform and of OpenTofu. */
export function functionNames(): string[] {
  return [...builtins().keys(), ...LAZY_FUNCTIONS.keys()];
}

export function terraformFunctions(files: FileAccess): (name: string) => HclFunction | undefined {
  return (qualified) => {
    const name = qualified.startsWith("core::") ? qualified.slice("core::".length) : qualified;
    const lazy = LAZY_FUNCTIONS.get(name);
    if (lazy) return { callLazily: (call, scope) => lazy(call, scope, files) };
    const eager = name.startsWith("provider::") ? providerFunction() : builtins().get(name);
    const overUnknownList = name === "merge" ? mergedFrom : undefined;
    return eager && { call: (values, call, scope) => eager(values, call, scope, files), overUnknownList };
  };
}
