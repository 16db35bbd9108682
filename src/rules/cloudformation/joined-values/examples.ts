import type { Examples } from "../../rule.ts";
import { allowing, host, parameter, template, withFix } from "../shared/examples.ts";

const reader = (arn: string): string => parameter("QueueArns", "CommaDelimitedList") + allowing("sqs:SendMessage", arn);

export const examples: Examples = {
  fails: [
    withFix(reader('!Join [",", !Ref QueueArns]'), '!Join [",", !Ref QueueArns]', "!Ref QueueArns"),
    withFix(
      host("SecurityGroupIds:\n          - sg-0123abcd\n            sg-4567abcd"),
      "  sg-4567abcd",
      "- sg-4567abcd",
    ),
    withFix(
      reader("\n                - arn:aws:sqs:*:*:jobs\n                  !ImportValue audit"),
      "  !Import",
      "- !Import",
    ),
    withFix(
      reader('!Sub ["arn:aws:sqs:*:*:${All}", { All: !Join [",", !Ref QueueArns] }]'),
      '!Sub ["arn:aws:sqs:*:*:${All}", { All: !Join [",", !Ref QueueArns] }]',
      `!Split
                - ","
                - !Join ["", ["arn:aws:sqs:*:*:", !Join [",arn:aws:sqs:*:*:", !Ref QueueArns]]]`,
    ),
  ],
  passes: [
    template(reader('!Split [",", !Join [",", !Ref QueueArns]]')),
    template(host("Tags:\n          - Key: Groups\n            Value: sg-0123abcd,sg-4567abcd")),
  ],
};
