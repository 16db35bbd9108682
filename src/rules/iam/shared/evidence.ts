const GUIDE = "https://github.com/awsdocs/iam-user-guide/blob/0519d51/doc_source";

/** Pages of the IAM User Guide that several rules rest on. */
export const DOCS = {
  checks: `${GUIDE}/access-analyzer-reference-policy-checks.md`,
  effect: `${GUIDE}/reference_policies_elements_effect.md`,
  grammar: `${GUIDE}/reference_policies_grammar.md`,
  operators: `${GUIDE}/reference_policies_elements_condition_operators.md`,
  principal: `${GUIDE}/reference_policies_elements_principal.md`,
  quotas: `${GUIDE}/reference_iam-quotas.md`,
  resource: `${GUIDE}/reference_policies_elements_resource.md`,
  sid: `${GUIDE}/reference_policies_elements_sid.md`,
  variables: `${GUIDE}/reference_policies_variables.md`,
  version: `${GUIDE}/reference_policies_elements_version.md`,
};

export const POLICY_DOCUMENT_SOURCE =
  "https://github.com/hashicorp/terraform-provider-aws/blob/04a2e6e5bc625ec85ea8c678219b483fc674877e/internal/service/iam/policy_document_data_source.go";
