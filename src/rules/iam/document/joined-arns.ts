import type { Deployment } from "../../../aws/deployment.ts";
import { Element, type StringItem } from "../../../aws/element.ts";
import { findJoined, type Joinable, type Joined } from "../../../aws/joined.ts";
import { parseOperator } from "../../../aws/operators.ts";
import { policiesOf } from "../../../aws/policy.ts";
import type { Condition, Statement } from "../../../aws/statement.ts";
import { type Edits, replaceWithList } from "../../../edits/index.ts";
import { descendantsOf, literalText, referencesIn } from "../../../hcl/walk.ts";
import { textOf } from "../../../source/span.ts";
import { flatText } from "../../../values/strings.ts";
import { safe, unsafe } from "../../fixes.ts";
import { code, shown } from "../../prose.ts";
import { defineRule, type Report } from "../../rule.ts";
import { DOCS } from "../evidence.ts";
import { atValue, refusal, within } from "../reports.ts";
import { blockStatement, hclStatement, mended, yamlStatements } from "../samples.ts";
import { callBehind } from "../syntax.ts";
import { soleHole } from "../wiring/identity.ts";
import { asEncodedList } from "./encoded-lists.ts";

export default defineRule({
  id: "iam/joined-arns",
  on: "aws.deployment",
  severity: "error",
  stage: "silent",
  summary: "Several ARNs, actions or other values are in one string where a list is needed.",
  why:
    "AWS never splits a string. Two ARNs with a comma or a space between them are one ARN, which IAM accepts as a " +
    "resource and which matches nothing. As an action or a principal, such a string is refused.",
  evidence: [
    DOCS.grammar,
    "https://docs.aws.amazon.com/AWSCloudFormation/latest/UserGuide/intrinsic-function-reference-join.html",
  ],
  explains: ["iam/malformed-arn", "iam/arn-inside-arn", "iam/invalid-principal", "iam/invalid-condition-value"],

  *check(deployment) {
    for (const { element, sorts, refused, ...place } of listsIn(deployment)) {
      for (const item of element.strings()) {
        const joined = findJoined(item, sorts);
        if (!joined) {
          if (sorts.length > 0 && place.takesList) yield* joinOfUnknown(item, place.report);
          continue;
        }

        const { what, pieces, isCertain } = joined;
        const edits = place.takesList ? split(item, pieces) : undefined;
        yield {
          ...atValue(item),
          ...place.report,
          severity: isCertain ? "error" : "warning",
          stage: refused ? "apply" : "silent",
          title: refused ?? `This matches none of the ${what} in it.`,
          message:
            `AWS gets the single string ${shown(item.value)}, and does not split it into ${pieces.length} ${what}. ` +
            (place.takesList ? "Each needs to be a list item of its own." : "This property takes only one."),
          fixes: [
            refused
              ? safe(`List the ${what} one by one.`, edits)
              : unsafe(
                  `List the ${what} one by one. The statement then applies to each, where it applied to none.`,
                  edits,
                ),
          ],
        };
      }
    }
  },

  examples: {
    fails: [
      {
        files: yamlStatements(`
          - Effect: Allow
            Action: iam:PassRole
            Resource:
              - !If
                - IsProd
                - !Join ['', ['arn:aws:iam::*:role/', !Ref Name, ',', 'arn:aws:iam::*:role/batch']]
                - 'arn:aws:iam::*:role/*'`),
        fixed: yamlStatements(`
          - Effect: Allow
            Action: iam:PassRole
            Resource: !If
              - IsProd
              - - !Sub 'arn:aws:iam::*:role/\${Name}'
                - arn:aws:iam::*:role/batch
              - - 'arn:aws:iam::*:role/*'`),
      },
      mended(
        yamlStatements(`
          - Effect: Allow
            Action:
              - s3:GetObject
                s3:PutObject
            Resource: arn:aws:s3:::reports/*`),
        "  s3:PutObject",
        "- s3:PutObject",
      ),
      mended(
        hclStatement(`
          Effect   = "Allow"
          Action   = "s3:*"
          Resource = join(",", [aws_s3_bucket.data.arn, "\${aws_s3_bucket.data.arn}/*"])`),
        /join.*/,
        '[aws_s3_bucket.data.arn, "${aws_s3_bucket.data.arn}/*"]',
      ),
      mended(
        blockStatement(`
          actions   = ["s3:*"]
          resources = ["\${aws_s3_bucket.data.arn},\${aws_s3_bucket.data.arn}/*"]`),
        '"${aws_s3_bucket.data.arn},',
        'aws_s3_bucket.data.arn, "',
      ),
    ],
    passes: [
      yamlStatements(`
        - Effect: Allow
          Action: iam:GetRole
          Resource: arn:aws:iam::123456789012:role/reports,finance`),
      yamlStatements(`
        - Effect: Allow
          Action: s3:*
          Resource: !Split [",", !Sub "\${Bucket.Arn},\${Bucket.Arn}/*"]`),
    ],
  },
});

/** A place that takes values one by one. */
interface List {
  readonly element: Element;
  readonly sorts: readonly Joinable[];
  readonly takesList: boolean;
  /** The title of a report, if AWS refuses a joined string here. */
  readonly refused?: string;
  readonly report: Pick<Report, "address" | "usedAt">;
}

function* listsIn(deployment: Deployment): Generator<List> {
  for (const slot of deployment.slots)
    yield {
      element: Element.ofSlot(slot),
      sorts: ["ARNs", "names"],
      takesList: slot.isList === true,
      refused: "AWS will refuse this value.",
      report: within(slot),
    };
  for (const policy of policiesOf(deployment))
    for (const statement of policy.statements)
      for (const list of listsOf(statement)) yield { ...list, takesList: true, report: within(policy.site) };
}

function* listsOf(statement: Statement): Generator<Pick<List, "element" | "sorts" | "refused">> {
  const refused = refusal(statement.policy);
  for (const element of statement.either("Resource")) yield { element, sorts: ["ARNs"] };
  for (const element of statement.either("Action")) yield { element, sorts: ["actions"], refused };
  for (const element of [...statement.principals(), ...statement.principals("NotPrincipal")])
    yield { element, sorts: ["ARNs", "accounts", "services"], refused };
  for (const condition of statement.conditions()) yield { element: condition.key, sorts: sortsUnder(condition) };
}

/** A tag or a prefix may be any text, so only keys whose values have a known form are split. */
function sortsUnder({ operator, key }: Condition): Joinable[] {
  const family = parseOperator(operator.name)?.family;
  if (family === "IpAddress") return ["IP ranges"];
  if (family === "Arn") return ["ARNs"];
  if (key.name.includes("/")) return [];
  return /(?:arns?|account|owner|region|vpce?|orgid|service(?:name)?|calledvia\w*)$/i.test(key.name)
    ? ["ARNs", "accounts", "regions", "ids", "services"]
    : [];
}

function split({ container, value }: StringItem, pieces: Joined["pieces"]): Edits {
  // A piece with a space in it holds more than the one value that was recognised.
  if (pieces.some((piece) => /\s/.test(flatText(piece)))) return undefined;
  return (
    replaceWithList(
      container,
      value,
      pieces.map((parts) => ({ parts })),
    ) ?? asEncodedList(container, value)
  );
}

/** A list variable is there to hold several values, whatever they turn out to be. */
function* joinOfUnknown(item: StringItem, report: List["report"]): Generator<Report> {
  const joined = soleHole(item.value);
  const [separator, list] = (joined && callBehind(joined, "join")?.arguments) ?? [];
  // In JSON text, a separator with quotes in it ends one string and starts the next.
  if (
    !list ||
    !/^[^"]*,[^"]*$/.test(literalText(separator) ?? "") ||
    !referencesIn(list).some(({ path }) => path[0] === "var")
  )
    return;
  // The instances of a `count` that is 0 or 1 are often joined, to get the one or an empty string.
  if (descendantsOf(list).some(({ kind }) => kind === "splat")) return;
  const edits = replaceWithList(item.container, item.value, []) ?? asEncodedList(item.container, item.value);
  yield {
    ...atValue(item),
    ...report,
    severity: "warning",
    title: "This works only while the list has one item.",
    message: `\`join\` makes one string of ${code(textOf(list))}, and AWS does not split it again.`,
    fixes: [unsafe("Pass the list itself. The statement then applies to each of its items.", edits)],
  };
}
