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
export type VarFileLayers = readonly string[];

/** What the configuration says of how the repository is run, with its globs matched. */
export interface Layout {
  /** By directory, each with its environments if those are given. */
  readonly roots: ReadonlyMap<string, readonly VarFileLayers[] | undefined>;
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
  const roots = new Map<string, readonly VarFileLayers[] | undefined>();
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

/** By path, the texts that a glob's wildcards stand for. A path that is written out has none. */
type Matches = ReadonlyMap<string, readonly string[]>;

function matchesOf(glob: string | undefined, paths: readonly string[]): Matches {
  if (glob === undefined) return new Map();
  if (paths.includes(glob)) return new Map([[glob, []]]);
  const pattern = picomatch().makeRe(glob, { capture: true, dot: true, nonegate: true });
  return new Map(
    paths.flatMap((path) => {
      const wildcards = pattern.exec(path)?.slice(1).filter(Boolean);
      return wildcards ? [[path, wildcards] as const] : [];
    }),
  );
}

/** Each match of the last glob is an environment. It gets the files whose wildcards stand for the same, and those written out. */
function environmentsIn(layers: readonly Matches[]): VarFileLayers[] {
  const common = new Set(
    layers.flatMap((layer) => [...layer].flatMap(([path, names]) => (names.length > 0 ? [] : path))),
  );
  const own = layers.map((layer) => [...layer].filter(([path, names]) => names.length === 0 || !common.has(path)));
  const last = own.findLast((layer) => layer.some(([, names]) => names.length > 0));
  return (last ?? [["", []] as const]).map(([file, wanted]) =>
    own.flatMap((layer) =>
      layer === last
        ? file
        : layer.flatMap(([path, names]) => (names.every((name) => wanted.includes(name)) ? path : [])),
    ),
  );
}
