import type { Examples } from "../../rule.ts";
import { mended, parameter, queue, template } from "../shared/examples.ts";

const subnet = (vpc: string): string => `
  Resources:
    Network:
      Type: AWS::EC2::VPC
    Private:
      Type: AWS::EC2::Subnet
      Properties:
        VpcId: ${vpc}
        Tags:
          - Key: Name
            Value: Private`;

const named = (name: string): string => parameter("Names", "String") + queue(`QueueName: ${name}`);

export const examples: Examples = {
  fails: [
    mended(subnet("Network"), "VpcId: Network", "VpcId: !Ref Network"),
    mended(named('!Select [1, !Split [",", Names]]'), " Names]", " !Ref Names]"),
    mended(`${named("jobs")}\n  Conditions:\n    IsBare: !Equals [Names, ""]`, "[Names", "[!Ref Names"),
    mended(queue("KmsMasterKeyId: !Sub Key\n    Key:\n      Type: AWS::KMS::Key"), "!Sub", "!Ref"),
    mended(named("AWS::NoValue"), "AWS::NoValue", "!Ref AWS::NoValue"),
    mended(`${named("jobs")}\n  Outputs:\n    Url:\n      Value: Jobs.QueueUrl`, "Jobs.Q", "!GetAtt Jobs.Q"),
    mended(subnet("Ref Network"), "Ref", "!Ref"),
    mended(subnet('!Join ["", ["!Ref Network"]]'), '"!Ref Network"', "!Ref Network"),
  ],
  passes: [
    template(subnet("!Ref Network")),
    template(`${named("jobs")}\n    Note:\n      Type: AWS::SSM::Parameter\n      Properties:\n        Name: Jobs.Arn`),
    template(named('!Join ["-", [Names, !Ref Names]]')),
    template(`
        Resources:
          Worker:
            Type: AWS::IAM::Role
            Properties:
              RoleName: Worker
          Task:
            Type: AWS::ECS::TaskDefinition
            Properties:
              TaskRoleArn: Worker`),
  ],
};
