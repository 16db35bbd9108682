import { lazyModule } from "../source/lazy.ts";
import { directoryOf, resolvePath, ROOT } from "../source/paths.ts";
import { isKind } from "./files.ts";

const picomatch = lazyModule<typeof import("picomatch")>("picomatch");

export interface RootSetting {
  /** A directory or a glob. */
  readonly path: string;
  /** Paths or globs from the directory, or with a leading `/` from the repository's root. Weakest first. */
  readonly varFiles: readonly string[] | undefined;
}

export interface LayoutSettings {
  readonly roots: readonly RootSetting[];
  readonly varFiles: readonly string[];
}

/** The variable files that are passed together, weakest first. */
export type Layers = readonly string[];

/** What the configuration says of how the repository is run, with its globs matched. */
export interface Layout {
  /** By directory, each with its environments if those are given. */
  readonly roots: ReadonlyMap<string, readonly Layers[] | undefined>;
  /** Files for whichever roots they fit. */
  readonly varFiles: readonly string[];
  /** The paths and globs that match nothing. */
  readonly unmatched: readonly { readonly setting: "roots" | "var_files"; readonly glob: string }[];
}

export const NO_LAYOUT: Layout = { roots: new Map(), varFiles: [], unmatched: [] };

export function layoutOf(settings: LayoutSettings, files: readonly string[]): Layout {
  if (settings.roots.length + settings.varFiles.length === 0) return NO_LAYOUT;
  const code = files.filter((file) => isKind(file, "configuration") || isKind(file, "unit"));
  const directories = [...new Set(code.map(directoryOf))];
  const roots = new Map<string, readonly Layers[] | undefined>();
  const unmatched: Layout["unmatched"][number][] = [];

  for (const { path, varFiles } of settings.roots) {
    const matched = [...matchesOf(path, directories).keys()];
    if (matched.length === 0) unmatched.push({ setting: "roots", glob: path });
    const unused = new Set(matched.length > 0 ? varFiles : []);
    for (const directory of matched) {
      const layers = varFiles?.map((glob) => {
        const found = matchesOf(fromRoot(directory, glob), files);
        if (found.size > 0) unused.delete(glob);
        return found;
      });
      const [earlier, own] = [roots.get(directory), layers && environmentsIn(layers)];
      roots.set(directory, earlier && own ? [...earlier, ...own] : (earlier ?? own));
    }
    for (const glob of unused) unmatched.push({ setting: "var_files", glob });
  }

  const varFiles = settings.varFiles.flatMap((glob) => {
    const matched = [...matchesOf(glob, files).keys()];
    if (matched.length === 0) unmatched.push({ setting: "var_files", glob });
    return matched;
  });
  return { roots, varFiles: [...new Set(varFiles)], unmatched };
}

function fromRoot(directory: string, glob: string): string | undefined {
  const literal = directory.replace(/[^\w/.-]/g, "\\$&");
  return glob.startsWith("/") ? resolvePath(ROOT, `.${glob}`) : resolvePath(literal, glob);
}

/** The paths that match, each with the text that the wildcards stand for. A path that is written out has none. */
function matchesOf(glob: string | undefined, paths: readonly string[]): Map<string, string | undefined> {
  if (glob === undefined) return new Map();
  if (paths.includes(glob)) return new Map([[glob, undefined]]);
  const pattern = picomatch().makeRe(glob, { capture: true, dot: true, nonegate: true });
  return new Map(
    paths.flatMap((path) => {
      const wildcards = pattern.exec(path)?.slice(1).filter(Boolean);
      return wildcards ? [[path, wildcards[0]] as const] : [];
    }),
  );
}

/** The last layer with a wildcard names the environments. Each gets the files of that name, and those written out. */
function environmentsIn(layers: readonly ReadonlyMap<string, string | undefined>[]): Layers[] {
  const common = new Set(layers.flatMap((layer) => [...layer.keys()].filter((path) => layer.get(path) === undefined)));
  const own = layers.map((layer) => [...layer].filter(([path, name]) => name === undefined || !common.has(path)));
  const names = own.map((layer) => layer.flatMap(([, name]) => name ?? [])).findLast((found) => found.length > 0);
  return [...new Set(names ?? [undefined])].map((wanted) =>
    own.flat().flatMap(([path, name]) => (name === undefined || name === wanted ? path : [])),
  );
}
