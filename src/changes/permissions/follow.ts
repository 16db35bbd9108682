import type { Json } from "../../aws/render.ts";
import { Address, ANY_KEY } from "../../resources/address.ts";
import { addressAfter } from "../../resources/refactoring.ts";
import type { Access } from "./access.ts";
import type { Holding } from "./holding.ts";

/** Terraform moves `x` to `x[0]` and back by itself, and a `count` that is not known may be either. */
function withoutFirstIndexes({ steps }: Address): string {
  return Address.of(steps.map(({ name, key }) => (key === "0" || key === ANY_KEY ? { name } : { name, key }))).text;
}

/** Gives the address that a resource of the base, or something in it, has at the head. */
export function addressesAt({ resources, refactoring }: Access): (text: string) => string {
  const spellings = new Map(resources.map((text) => [withoutFirstIndexes(new Address(text)), new Address(text)]));
  return (text) => {
    const start = new Address(text);
    const address = addressAfter(start, refactoring);
    const { steps } = address;
    for (let length = steps.length; length > 0; length--) {
      const resource = spellings.get(withoutFirstIndexes(Address.of(steps.slice(0, length))));
      if (resource) return Address.of([...resource.steps, ...steps.slice(length)]).text;
    }
    return address.text;
  };
}

/** A holding of the base as the head would write it, so that a move changes nothing. */
export function followed(holding: Holding, follow: (address: string) => string): Holding {
  const inText = (text: string): string => text.replace(/(?<=<)[^<> ]+(?=>)/g, follow);
  const inJson = (json: Json): Json => {
    if (json === null || typeof json !== "object") return typeof json === "string" ? inText(json) : json;
    if (Array.isArray(json)) return json.map(inJson);
    return Object.fromEntries(Object.entries(json).map(([key, entry]) => [inText(key), inJson(entry)]));
  };
  const { principal, document, attachment, sources, via, conditions } = holding;
  const [first, ...others] = sources;
  const moved = (source: typeof first): typeof first => ({ ...source, address: follow(source.address) });
  return {
    ...holding,
    principal: { ...principal, id: (principal.known === "by name" ? inText : follow)(principal.id) },
    sources: [moved(first), ...others.map(moved)],
    via: via.map(follow),
    conditions: conditions.map(inText),
    document: document === undefined ? undefined : inJson(document),
    attachment: attachment && { ...attachment, name: inText(follow(attachment.name)) },
  };
}
