import { expect } from "vitest";
import { cloudformation } from "../../src/cloudformation/language.ts";
import { savedFiles } from "../../src/rules/examples.ts";
import { applyEdits } from "../../src/source/edit.ts";
import { memoryWorkspace } from "../../src/source/tree.ts";
import { terraform } from "../../src/terraform/language.ts";

import { isWhollyKnown } from "../../src/values/unknowns.ts";
import { observing, targetsOf } from "../support/check.ts";

function statementsIn(files) {
  const workspace = memoryWorkspace(files);
  const statements = [];
  const sink = observing({
    emit: (kind, subject) => kind === "iam.statement" && statements.push(subject),
    syntaxError: ({ message }) => expect.fail(message),
  });
  for (const language of [terraform, cloudformation])
    for (const target of targetsOf(language, workspace)) language.evaluate(target, workspace, sink);
  expect(statements).not.toEqual([]);
  // A module is also evaluated without its inputs.
  return statements.toSorted((a, b) => Number(isWhollyKnown(b.value)) - Number(isWhollyKnown(a.value)));
}

function edited(files, edit) {
  const statements = statementsIn(files);
  const edits = edit(statements[0], statements);
  if (!edits) return undefined;
  const changed = applyEdits(edits);
  expect(changed, "edits overlap").toBeDefined();
  return { ...files, ...Object.fromEntries(changed.map((file) => [file.path, file.content])) };
}

const ENDINGS = [(text) => text, (text) => text.replaceAll("\n", "\r\n"), (text) => text.replace(/\n$/, "")];

/** Edits a project through its first statement: as it is, with CRLF, and without a final line end. */
export function expectEdit(before, edit, after) {
  for (const ending of ENDINGS) {
    const saved = (files) =>
      Object.fromEntries(Object.entries(savedFiles(files)).map(([path, text]) => [path, ending(text)]));
    expect(edited(saved(before), edit)).toEqual(after && saved({ ...before, ...after }));
  }
  if (after) statementsIn(savedFiles({ ...before, ...after }));
}
