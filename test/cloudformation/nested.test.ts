import { expect, test } from "vitest";
import { analyse } from "../support/check.ts";

const CHILD = `Parameters:
  Stage: { Type: String }
  Team: { Type: String }
  Delay: { Type: Number, Default: 0 }
Resources:
  Jobs: { Type: AWS::SQS::Queue }
`;

async function severities(url: string, parameters = "Stage: dev, Team: shop, Dealy: 5") {
  const parent = `Parameters:
  Bucket: { Type: String }
  Prefix: { Type: String }
Conditions:
  IsOurs: !Equals [!Ref Bucket, ours]
Resources:
  Queues:
    Type: AWS::CloudFormation::Stack
    Properties:
      TemplateURL: ${url}
      Parameters: { ${parameters} }
`;
  const files = { "infra/app/main.yaml": parent, "infra/app/near.yaml": CHILD, "infra/parts/far.yaml": CHILD };
  const { findings } = await analyse({ ...files, "infra/above.yaml": CHILD });
  return findings.map(({ severity }) => severity);
}

test.each([
  ["near.yaml", ["error"]],
  ["!Sub https://${Bucket}.s3.amazonaws.com/near.yaml", ["warning"]],
  ["!Sub https://${Bucket}.s3.${AWS::URLSuffix}/${Prefix}parts/far.yaml", ["warning"]],
  ['!Join ["/", ["https://s3.amazonaws.com", !If [IsOurs, !Ref Prefix, !Ref Bucket], parts, far.yaml]]', ["warning"]],
  ["https://releases.s3.amazonaws.com/parts/far.yaml", []],
  ["!Sub https://${Bucket}.s3.amazonaws.com/v1.2/parts/far.yaml", []],
  ["!Sub https://${Bucket}.s3.amazonaws.com/above.yaml", []],
  ['!If [IsOurs, !Sub "${Prefix}/near.yaml", !Sub "${Prefix}/other.yaml"]', []],
])("a misspelt parameter for the template at %s", async (url, expected) => {
  expect(await severities(url)).toEqual(expected);
});

test("a file that only shares the name in a URL is not taken for the template", async () => {
  expect(await severities("!Sub https://${Bucket}.s3.amazonaws.com/near.yaml", "Stage: dev, Size: 1")).toEqual([]);
});
