import type { Examples } from "../../rule.ts";
import { parameter, queue, template, withFix } from "../shared/examples.ts";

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
    withFix(subnet("Network"), "VpcId: Network", "VpcId: !Ref Network"),
    withFix(named('!Select [1, !Split [",", Names]]'), " Names]", " !Ref Names]"),
    withFix(`${named("jobs")}\n  Conditions:\n    IsBare: !Equals [Names, ""]`, "[Names", "[!Ref Names"),
    withFix(queue("KmsMasterKeyId: !Sub Key\n    Key:\n      Type: AWS::KMS::Key"), "!Sub", "!Ref"),
    withFix(named("AWS::NoValue"), "AWS::NoValue", "!Ref AWS::NoValue"),
    withFix(`${named("jobs")}\n  Outputs:\n    Url:\n      Value: Jobs.QueueUrl`, "Jobs.Q", "!GetAtt Jobs.Q"),
    withFix(subnet("Ref Network"), "Ref", "!Ref"),
    withFix(subnet('!Join ["", ["!Ref Network"]]'), '"!Ref Network"', "!Ref Network"),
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
