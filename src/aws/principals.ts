import { memoizeText } from "../source/lazy.ts";
import { HOLE } from "../values/strings.ts";
import { splitArn } from "./arn.ts";
import type { StringItem } from "./element.ts";

export const PRINCIPAL_TYPES = ["AWS", "Service", "Federated", "CanonicalUser"] as const;

export type PrincipalType = (typeof PRINCIPAL_TYPES)[number];

/** The identity providers that are named by a domain rather than by an ARN. */
const WEB_PROVIDERS =
  /^(?:cognito-identity[\w.-]*\.amazonaws\.com(?:\.cn)?|www\.amazon\.com|graph\.facebook\.com|accounts\.google\.com)$/;

/** The type under which an identifier belongs, if its form tells. */
export function typeOfPrincipal({ text, shape, parts }: StringItem): PrincipalType | undefined {
  const first = parts[0];
  const isAccount = text === HOLE && first && "hole" in first && first.hole.meaning?.is === "account-id";
  return isAccount ? "AWS" : typeOfShape(shape);
}

const typeOfShape = memoizeText((shape): PrincipalType | undefined => {
  if (federationOf({ shape })) return shape.startsWith("cognito-") ? undefined : "Federated";
  const arn = splitArn(shape);
  if (arn) return /^(?:root$|(?:role|user|assumed-role|federated-user)\/)/.test(arn.resource) ? "AWS" : undefined;
  if (/^\d{12}$/.test(shape)) return "AWS";
  if (/^[\da-f]{64}$/.test(shape)) return "CanonicalUser";
  return /^[^:/]+\.amazonaws\.com(?:\.cn)?$/.test(shape) ? "Service" : undefined;
});

/** How an identity provider federates, if the identifier is one and tells. */
export function federationOf({ shape }: Pick<StringItem, "shape">): "oidc" | "saml" | undefined {
  if (WEB_PROVIDERS.test(shape) || shape.includes(":oidc-provider/")) return "oidc";
  return shape.includes(":saml-provider/") ? "saml" : undefined;
}

/** Services that roles commonly trust. Not every service is here, so only a near miss says anything. */
export const COMMON_SERVICES = `
  apigateway application-autoscaling appsync autoscaling backup batch bedrock cloudformation cloudfront cloudtrail
  cloudwatch codebuild codedeploy codepipeline config delivery.logs ecs-tasks edgelambda eks-fargate-pods
  elasticbeanstalk elasticmapreduce events firehose lambda logging.s3 monitoring.rds pods.eks redshift sagemaker
  scheduler secretsmanager states transfer vpc-flow-logs`
  .trim()
  .split(/\s+/);

export function servicePrincipal(service: string): string {
  return `${service}.amazonaws.com`;
}
