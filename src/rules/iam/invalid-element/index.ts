import { type Element, elementsIn } from "../../../aws/element.ts";
import { CURRENT_VERSION, DOCUMENT_ELEMENTS, type Policy } from "../../../aws/policy.ts";
import { STATEMENT_ELEMENTS } from "../../../aws/statement.ts";
import { allOf, renameKey, replaceValue } from "../../../edits/index.ts";
import { didYouMean, listed } from "../../../values/prose.ts";
import { suggestName } from "../../../values/spelling/suggest-name.ts";
import type { Value } from "../../../values/value.ts";
import { defineRule, type Report, safe, unsafe } from "../../rule.ts";
import { DOCS } from "../shared/evidence.ts";
import { hclDocument, hclStatement, withFix, yamlStatements } from "../shared/examples.ts";
import { atKey, refusal, shownName } from "../shared/reports.ts";
import { rehoming } from "./fixes.ts";

export default defineRule({
  id: "iam/invalid-element",
  on: "iam.policy",
  severity: "error",
  stage: "apply",
  summary: "A policy or a statement has an element that is unknown, miscased or misplaced.",
  why: "The policy grammar has three elements for a document and nine for a statement, each spelt in just one way.",
  evidence: [DOCS.grammar, DOCS.checks],

  *check(policy) {
    const { document, scenario } = policy;
    if (document?.kind !== "mapping") return;
    if (!document.entries.has("Statement") && document.entries.has("Effect")) {
      yield bareStatement(policy, document);
      return;
    }
    yield* strays(policy, elementsIn({ value: document, scenario }), DOCUMENT_ELEMENTS, "policy");
    for (const statement of policy.statements)
      if (statement.hasUnknownElement && !statement.value.entries.has("Statement"))
        yield* strays(policy, elementsIn(statement), STATEMENT_ELEMENTS, "statement");
  },

  examples: {
    fails: [
      withFix(
        hclStatement(`
          Effect    = "Allow"
          Action    = "s3:ListAllMyBuckets"
          Resources = "*"`),
        /Effect[^]*Resources/,
        'Effect   = "Allow"\n      Action   = "s3:ListAllMyBuckets"\n      Resource',
      ),
      withFix(
        yamlStatements("- { effect: Allow, action: s3:ListAllMyBuckets, Resource: '*' }"),
        "effect: Allow, a",
        "Effect: Allow, A",
      ),
      withFix(
        yamlStatements(`
          - Effect: Allow
            Action: s3:ListAllMyBuckets
            Resource: "*"
            Description: For the console`),
        /\n *Description.*/,
        "",
      ),
    ],
    passes: [
      hclDocument(`
        Version   = "2012-10-17"
        Statement = { Sid = "", Effect = "Deny", NotAction = "s3:*", NotResource = "arn:aws:s3:::reports" }`),
    ],
  },
});

function* strays(
  policy: Policy,
  elements: readonly Element[],
  names: readonly string[],
  owner: string,
): Generator<Report> {
  if (elements.every(({ name }) => names.includes(name))) return;
  const free = freeAmong(elements, names);
  // Keys in the style of another syntax come several at a time, and are one fault.
  const renames = renamesOf(elements, names);
  const [first] = renames;
  if (first) {
    const inner = renames
      .flatMap(({ element, to }) => (to === "Statement" ? element.items() : []))
      .flatMap((statement) => renamesOf(elementsIn(statement), STATEMENT_ELEMENTS));
    const all = [...renames, ...inner];
    const fix = all.every(({ element, to }) => plain(element.name) === plain(to)) ? safe : unsafe;
    const edits = allOf(...all.map(({ element, to }) => renameKey(element.writtenOwner, element.name, to)));
    yield {
      ...atKey(first.element),
      title: refusal(policy),
      message: `A ${owner} has no element ${listed(
        renames.map(({ element }) => shownName(element)),
        "or",
      )}.${didYouMean(first.to)}`,
      fixes: [fix(`Write ${listed([...new Set(all.map(({ to }) => `\`${to}\``))])}.`, edits)],
    };
  }
  for (const element of elements.filter(({ name }) => !names.includes(name) && !intendedName(name, free)))
    yield {
      ...atKey(element),
      title: refusal(policy),
      message: `A ${owner} has no element ${shownName(element)}. It takes only ${listed(
        names.map((name) => `\`${name}\``),
        "and",
        9,
      )}.`,
      fixes: rehoming(element, owner === "statement" ? free : []),
    };
}

function freeAmong(elements: readonly Element[], names: readonly string[]): string[] {
  return names.filter((name) => !elements.some((element) => element.name === name));
}

function renamesOf(elements: readonly Element[], names: readonly string[]): { element: Element; to: string }[] {
  const free = freeAmong(elements, names);
  return elements.flatMap((element) => {
    const to = names.includes(element.name) ? undefined : intendedName(element.name, free);
    return to ? [{ element, to }] : [];
  });
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[\s_:-]|s$/g, "");
}

function intendedName(name: string, free: readonly string[]): string | undefined {
  const intended = free.find((each) => plain(each) === plain(name)) ?? suggestName(name, free, "letters");
  return intended && /^not/i.test(name) === intended.startsWith("Not") ? intended : undefined;
}

function bareStatement(policy: Policy, document: Value): Report {
  const entries = elementsIn({ value: document, scenario: policy.scenario }).flatMap(({ name, value }) =>
    value && name !== "Version" ? [[name, { copy: value }] as const] : [],
  );
  const wrapped = { entries: [["Version", CURRENT_VERSION] as const, ["Statement", [{ entries }]] as const] };
  return {
    at: document,
    about: "Statement",
    title: refusal(policy),
    message: "This is a statement, not a whole policy. It belongs in the `Statement` list of a document.",
    fixes: [unsafe("Make it the one statement of a document.", replaceValue(document, wrapped))],
  };
}
