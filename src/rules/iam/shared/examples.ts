import { savedFiles } from "../../examples.ts";
import type { Examples, Files } from "../../rule.ts";

/** Puts text, without the indentation that it has in a rule's source, in the place of a line that reads `...`. */
function around(path: string, frame: string, text: string): Files {
  return {
    // Every run loads the rules, and few look at their examples.
    get [path]() {
      const { frame: outer = "", text: inner = "" } = savedFiles({ frame, text });
      return outer.replace(/^( *)\.\.\.$/m, (_, indent: string) => inner.trimEnd().replace(/^(?=.)/gm, indent));
    },
  };
}

const TERRAFORM_ARGUMENTS = {
  managed: 'resource "aws_iam_policy" "app" {\n  policy',
  trust: 'resource "aws_iam_role" "app" {\n  assume_role_policy',
  s3: 'resource "aws_s3_bucket_policy" "app" {\n  bucket = aws_s3_bucket.data.id\n  policy',
  ecr: 'resource "aws_ecr_repository_policy" "app" {\n  repository = "app"\n\n  policy',
  sqs: 'resource "aws_sqs_queue" "app" {\n  policy',
  scp: 'resource "aws_organizations_policy" "app" {\n  name = "app"\n\n  content',
};

type ExampleKind = keyof typeof TERRAFORM_ARGUMENTS;

function terraform(kind: ExampleKind, value: string, text: string, before = ""): Files {
  const usesBucket = kind === "s3" || text.includes("aws_s3_bucket.data");
  const bucket = usesBucket ? 'resource "aws_s3_bucket" "data" {}\n\n' : "";
  return around("main.tf", `${bucket}${before}${TERRAFORM_ARGUMENTS[kind]} = ${value}\n}\n`, text);
}

/** The entries of a whole document, inside `jsonencode`. */
export function hclDocument(entries: string, kind: ExampleKind = "managed"): Files {
  return terraform(kind, "jsonencode({\n    ...\n  })", entries);
}

/** The entries of one statement, inside `jsonencode`. */
export function hclStatement(entries: string, kind: ExampleKind = "managed"): Files {
  const value = 'jsonencode({\n    Version = "2012-10-17"\n    Statement = [{\n      ...\n    }]\n  })';
  return terraform(kind, value, entries);
}

/** The members of one statement, in a heredoc. */
export function jsonStatement(members: string, kind: ExampleKind = "managed"): Files {
  const value =
    '<<-EOF\n    {\n      "Version": "2012-10-17",\n      "Statement": [{\n        ...\n      }]\n    }\n  EOF';
  return terraform(kind, value, members);
}

/** The body of one `statement` block of an `aws_iam_policy_document`. */
export function blockStatement(body: string, kind: ExampleKind = "managed"): Files {
  const source = 'data "aws_iam_policy_document" "app" {\n  statement {\n    ...\n  }\n}\n\n';
  return terraform(kind, "data.aws_iam_policy_document.app.json", body, source);
}

const TEMPLATE_PROPERTIES = {
  managed: "Type: AWS::IAM::ManagedPolicy\n    Properties:\n      PolicyDocument",
  trust: "Type: AWS::IAM::Role\n    Properties:\n      AssumeRolePolicyDocument",
};

/** The items of `Statement` in a template. It declares a `Name`, an `IsProd` and a `Bucket` if they are mentioned. */
export function yamlStatements(items: string, kind: keyof typeof TEMPLATE_PROPERTIES = "managed"): Files {
  const [hasName, hasCondition] = [/\bName\b/.test(items), items.includes("IsProd")];
  const frame = [
    hasName || hasCondition ? "Parameters:\n" : "",
    hasName ? "  Name:\n    Type: String\n" : "",
    hasCondition ? "  Stage:\n    Type: String\nConditions:\n  IsProd: !Equals [!Ref Stage, prod]\n" : "",
    "Resources:\n",
    /\bBucket\b/.test(items) ? "  Bucket:\n    Type: AWS::S3::Bucket\n" : "",
    `  App:\n    ${TEMPLATE_PROPERTIES[kind]}:\n        Version: "2012-10-17"\n        Statement:\n          ...\n`,
  ];
  return around("template.yaml", frame.join(""), items);
}

/** A faulty project, and the one piece of text that its fix changes. */
export function withFix(files: Files, from: string | RegExp, to: string): Examples["fails"][number] {
  return {
    files,
    get fixed() {
      return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(from, () => to)]));
    },
  };
}

/** The entries of the `Condition` of one statement in a template. */
export function yamlCondition(entries: string): Files {
  const { entries: text = "" } = savedFiles({ entries });
  const indented = text.replace(/^/gm, "    ");
  return yamlStatements(`- Effect: Allow\n  Action: ec2:CreateTags\n  Resource: "*"\n  Condition:\n${indented}`);
}

/** One statement in a template, which allows actions on resources. */
export function yamlGrant(action: string, resource: string): Files {
  return yamlStatements(`- Effect: Allow\n  Action: ${action}\n  Resource: ${resource}`);
}

/** A managed policy that allows the items of an HCL list on everything. */
export function granting(actions: string): Files {
  return blockStatement(`actions   = [${actions}]\nresources = ["*"]`);
}
