import { lstatSync } from "node:fs";
import { join } from "node:path";
import { diskTree } from "../disk.ts";
import { childrenFrom, type Tree } from "../../source/tree.ts";
import { blobReader } from "./blobs.ts";
import { type GitNode, nodeOf } from "./diff.ts";
import { gitRecords } from "./run.ts";

export type GitListing = ReadonlyMap<string, GitNode>;

/** Every file of a commit or a tree. */
export function listingOf(root: string, revision: string): GitListing {
  return new Map(
    gitRecords(root, ["ls-tree", "-r", "-z", revision]).flatMap((record) => {
      const [, mode = "", blob = "", path = ""] = /^(\d+) \w+ (\w+)\t(.*)/s.exec(record) ?? [];
      const node = nodeOf(mode, blob);
      return node ? [[path, node]] : [];
    }),
  );
}

/**
 * Makes trees that have just the files of a listing, and those `untracked`. A file that is checked out unchanged is read
 * from the disk, which is quicker, and has been through filters such as Git LFS.
 */
export function storedTrees(root: string): (listing: GitListing, untracked?: readonly string[]) => Tree {
  const disk = diskTree(root);
  const checkedOut = checkedOutBlobs(root);
  return (listing, untracked = []) => {
    const stored = new Map([...listing].filter(([path, { blob }]) => checkedOut.get(path) !== blob));
    const blobs = blobReader(root, stored);
    const storeOf = (path: string): typeof blobs => (stored.has(path) ? blobs : disk);
    return {
      children: childrenFrom([
        ...untracked.filter((path) => lstatSync(join(root, path)).isFile()).map((path) => [path, "file"] as const),
        ...Array.from(listing, ([path, { kind }]) => [path, kind] as const),
      ]),
      size: (path) => storeOf(path).size(path),
      bytes: (path, kind) => storeOf(path).bytes(path, kind),
    };
  };
}

function checkedOutBlobs(root: string): Map<string, string> {
  const modified = new Set(gitRecords(root, ["diff-files", "--name-only", "-z"]));
  return new Map(
    gitRecords(root, ["ls-files", "--stage", "-v", "-z"]).flatMap((record) => {
      // Any tag but H is a file that git does not look at, as outside a sparse checkout.
      const [, blob = "", path] = /^H 100\d+ (\w+) 0\t(.*)/s.exec(record) ?? [];
      return path === undefined || modified.has(path) ? [] : [[path, blob]];
    }),
  );
}
