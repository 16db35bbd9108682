import { type Dirent, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { gitIgnored } from "./git/ignored.ts";
import type { NodeKind, Tree } from "../source/tree.ts";

export function diskTree(root: string): Tree {
  return {
    children(directory) {
      const children = new Map<string, NodeKind>();
      for (const entry of unlessDenied(() => readdirSync(`${root}/${directory}`, { withFileTypes: true })) ?? []) {
        const kind = kindOf(entry);
        if (kind && entry.name !== ".git") children.set(entry.name, kind);
      }
      return children;
    },
    size: (path) => lstatSync(`${root}/${path}`).size,
    bytes: (path, kind) =>
      unlessDenied(() =>
        kind === "link" ? readlinkSync(`${root}/${path}`, "buffer") : readFileSync(`${root}/${path}`),
      ),
    ignoredAmong: gitIgnored(root),
  };
}

function kindOf(entry: Dirent): NodeKind | undefined {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "directory";
  return entry.isSymbolicLink() ? "link" : undefined;
}

function unlessDenied<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EACCES") return undefined;
    throw error;
  }
}
