import { encodingFaultAt } from "../../source/encoding.ts";
import type { Span } from "../../source/span.ts";
import { defineRule } from "../rule.ts";

export default defineRule({
  id: "file/syntax-error",
  on: "file.syntax-error",
  severity: "error",
  stage: "plan",
  summary: "A file does not parse",
  why: "Terraform, Terragrunt and CloudFormation stop at a file that they cannot parse. The other files are still checked.",
  evidence: ["https://github.com/hashicorp/hcl/blob/main/hclsyntax/spec.md"],

  *check({ span, message }) {
    const sentence = message.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/(?<![.?])$/, ".");
    const cause = encodingFaultAt(span) ?? conflictIn(span) ?? sentence + lookalikeIn(span);
    yield { at: span, title: "This file does not parse.", message: cause, about: "" };
  },

  examples: {
    fails: [{ files: { "main.tf": 'locals {\n  zones = ["a" "b"]\n}\n' } }],
    passes: [
      { "main.tf": 'locals {\n{% for zone in zones %}\n  zone = "{{ zone }}"\n{% endfor %}\n}\n' },
      { "main.tf": 'locals {\n  zones = ["a", "b"]\n}\n', "notes.yaml": "not: [a template\n" },
    ],
  },
});

function conflictIn({ file, start }: Span): string | undefined {
  const isMarker = /^(?:<{7}|={7}|>{7})(?: |$)/.test(file.lineText(file.lineAt(start)));
  return isMarker ? "It has the markers of a merge conflict." : undefined;
}

/** Word processors and web pages put these into pasted code, and they cannot be seen there. */
function lookalikeIn({ file, start }: Span): string {
  const line = file.lineText(file.lineAt(start));
  if (line.includes("\u00A0")) return " This line has a no-break space (U+00A0).";
  return /[“”‘’]/.test(line) ? " This line has typographic quotes." : "";
}
