/** Whether a file of this name could be a template. Only its content can say that it is one. */
export function mayBeTemplate(path: string): boolean {
  return /\.(ya?ml|json|template)$/i.test(path);
}

const RESOURCES = /(?:^|[{,])[ \t]*["']?Resources["']?[ \t]*:/m;
const AWS_TYPE = /AWSTemplateFormatVersion|Type["']?\s*:\s*["']?(?:AWS|Alexa|Custom)::/;
/** The type of a resource that is declared at the top level. */
const BARE_TYPE = /^(?: {1,4}|\t)Type: +["']?AWS::\w+::\w+["']?\s/m;
const SERVERLESS_FRAMEWORK = /\$\{(?:self:|opt:|sls:|file\()/;
/** Its other variables, which in a whole template are as likely to be slips or PowerShell. */
const SERVERLESS_SOURCES = /\$\{(?:aws:(?:region|accountId)\}|env:[A-Z_]+\}|param:|cf:|ssm:\/)/;
const HEAD = /AWSTemplateFormatVersion|^(?:Parameters|Mappings|Conditions):/m;
const TEMPLATE_ENGINE =
  /\{%|<%|\{\{(?!resolve:)|^[ \t]*(?:[$%]\{|#(?:if|foreach|set)\b)|[:-][ \t]+(?:\$\{|([%@])\1?[\w.]+\1)/m;

/** A test that is cheap enough for every data file of a repository. Parsing has the last word. */
export function looksLikeTemplate(text: string): boolean {
  const isWhole = text.includes("Resources") && RESOURCES.test(text) && AWS_TYPE.test(text);
  return (isWhole || (text.includes("AWS::") && BARE_TYPE.test(text))) && !isForServerless(text);
}

function isForServerless(text: string): boolean {
  return SERVERLESS_FRAMEWORK.test(text) || (SERVERLESS_SOURCES.test(text) && !HEAD.test(text));
}

export function looksLikePiece(text: string): boolean {
  return HEAD.test(text) || looksLikeTemplate(text);
}

/** JSON has no comments, but people write them. */
const JSON_COMMENTS = /\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

/** The first key, if the text is a JSON object. */
function firstJsonKey(text: string): string | undefined {
  return /^\s*[/{]/.test(text) ? /^\s*\{\s*"(\w*)/.exec(text.replace(JSON_COMMENTS, ""))?.[1] : undefined;
}

export function isJsonText(text: string): boolean {
  return firstJsonKey(text) !== undefined;
}

/** For a file that does not parse: whether it is meant for CloudFormation as it stands, and not for another tool first. */
export function isMeantAsTemplate(text: string): boolean {
  const key = firstJsonKey(text);
  const isTopLevel =
    key === undefined
      ? /^["']?Resources["']?[ \t]*:/m.test(text)
      : /^(?:AWSTemplateFormatVersion|Description|Transform|Metadata|Parameters|Mappings|Conditions|Resources)$/.test(
          key,
        );
  return isTopLevel && !TEMPLATE_ENGINE.test(text);
}
