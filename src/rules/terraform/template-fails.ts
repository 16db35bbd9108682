import { explainTemplate } from "../hcl/explain-template.ts";
import { valueNamed } from "../hcl/syntax.ts";
import { defineRule, type Files } from "../rule.ts";
import { faultIn } from "./shared/failure.ts";

const boot = (line: string): Files => ({
  "boot.sh.tftpl": `
    DATA_DIR=/var/lib/\${cluster}
    ${line}
  `,
});
const CALLER = {
  "main.tf": `output "script" { value = templatefile("\${path.module}/boot.sh.tftpl", { cluster = "a" }) }`,
};

export default defineRule({
  id: "terraform/template-fails",
  on: "hcl.error",
  severity: "error",
  stage: "plan",
  summary: "A template that does not parse, or uses a variable that it is not given.",
  why: "`templatefile` reads every `${...}` and `%{...}` as its own, also those meant for a shell, and a template sees only the variables that the call passes.",
  evidence: ["https://developer.hashicorp.com/terraform/language/functions/templatefile"],

  *check(failure) {
    const fault = faultIn(failure, "template");
    if (!fault) return;
    for (const explanation of explainTemplate(fault, (name) => valueNamed(name, fault.instance.module)))
      yield { ...fault.report, ...explanation };
  },

  examples: {
    fails: [
      { files: { ...CALLER, ...boot('mkdir -p "${DATA_DIR}"') }, fixed: boot('mkdir -p "$${DATA_DIR}"') },
      { files: { ...CALLER, ...boot("echo ${PORT:-80} ${HOME}") }, fixed: boot("echo $${PORT:-80} $${HOME}") },
      { files: { ...CALLER, ...boot("echo ${clustr}") }, fixed: boot("echo ${cluster}") },
    ],
    passes: [{ ...CALLER, ...boot("%{ for zone in [1, 2] }echo ${zone} $${HOME} $DATA_DIR%{ endfor }") }],
    defers: [{ files: { ...CALLER, ...boot("echo ${cluster[0]}") }, rule: "terraform/invalid-index" }],
  },
});
