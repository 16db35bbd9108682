import type { Language, SecondOpinion } from "../project/language.ts";
import type { Rule } from "../rules/rule.ts";
import type { Subjects } from "../rules/subjects.ts";
import { groupBy } from "../source/group.ts";

/** Gives the scope in which the addresses of a file are unique. */
export type NamespaceOf = (file: string) => string;

/** The languages and the rules that an engine works with. Other threads know them by name. */
export class Registry {
  /** In the order in which they are evaluated, so a language comes before those that it calls. */
  readonly languages: readonly Language<Subjects>[];
  readonly #rulesById: ReadonlyMap<string, Rule>;
  readonly #rulesByKind: ReadonlyMap<keyof Subjects, readonly Rule[]>;

  constructor(languages: readonly Language<Subjects>[], rules: readonly Rule[]) {
    this.languages = languages;
    this.#rulesById = new Map(rules.map((rule) => [rule.id, rule]));
    this.#rulesByKind = groupBy(rules, (rule) => [rule.on]);
  }

  language(name: string): Language<Subjects> {
    return this.languages.find((language) => language.name === name) ?? missing(`language ${name}`);
  }

  rule(id: string): Rule {
    return this.#rulesById.get(id) ?? missing(`rule ${id}`);
  }

  rulesOn(kind: keyof Subjects): readonly Rule[] {
    return this.#rulesByKind.get(kind) ?? [];
  }

  secondOpinionOn(path: string): SecondOpinion | undefined {
    return this.languages.find(({ secondOpinion }) => secondOpinion?.covers(path))?.secondOpinion;
  }

  readonly namespaceOf: NamespaceOf = (file) =>
    this.languages.flatMap((language) => language.namespaceOf?.(file) ?? [])[0] ?? file;
}

function missing(what: string): never {
  throw new Error(`There is no ${what}.`);
}
