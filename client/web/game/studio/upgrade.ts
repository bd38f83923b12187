// Format 2 kept the studio's work in local storage: a text for each preset, and one seed, size, walk and set of files.

import type { Command, Target, Voxel } from "hexfall";
import { recall, remember } from "#game/storage";
import type { LoggedCommand, Project, Stand } from "./project";
import { FIRST_SETTINGS, type Workspace } from "./workspace";

type Settings = Pick<Project, "seed" | "width" | "height">;

type Call =
  | { reducer: "dig"; args: Voxel }
  | { reducer: "placeBlock"; args: Voxel & { block: string } }
  | { reducer: "harvestResource"; args: { resourceId: number; amount: number } }
  | { reducer: "startWork"; args: { target: Target } }
  | { reducer: "craft"; args: { item: string } };

interface Walk extends Stand {
  deeds: (Omit<LoggedCommand, "command"> & { call: Call })[];
  /** The text and the settings that it was in, as the first of a pair in JSON. */
  draft: string;
}

/** Makes a project of each text. Their ids are fixed, so doing it twice makes no more. */
export function upgrade(workspace: Workspace): void {
  const { library, presets } = workspace;
  const [settings, walk] = [
    recall<Partial<Settings & { preset: string }>>("studio settings"),
    recall<Walk>("studio walk"),
  ];
  const { preset = "default", ...given } = settings ?? {};
  const stored = Object.entries(recall<Record<string, string>>("studio files") ?? {});
  const drafts = new Map<string, Settings & { text: string }>();
  for (const [name, first] of presets) {
    const isInUse = name === preset && (settings ?? walk ?? stored[0]) !== undefined;
    const text = recall<string>(`studio text ${name}`) ?? (isInUse ? first : undefined);
    if (text !== undefined) drafts.set(name, { text, ...FIRST_SETTINGS, ...given });
  }
  const [walked] = JSON.parse(walk?.draft || "[]") as [(Settings & { text: string })?];
  const isWalked = (draft: object): boolean => JSON.stringify(draft) === JSON.stringify(walked);
  if (walked && walk?.deeds.length && ![...drafts.values()].some(isWalked)) drafts.set("earlier walk", walked);

  for (const [name, draft] of drafts) {
    const id = `2-${name}`;
    if (library.projects.has(id)) continue;
    const bytes = stored.map(([path, text]) => [path, Uint8Array.from(atob(text), (it) => it.charCodeAt(0))] as const);
    const { deeds = [], now = 0, feet, yaw } = (isWalked(draft) ? walk : undefined) ?? {};
    const [files, changedAt] = [workspace.keepFiles(new Map(bytes)), Number(name === preset)];
    library.put({ ...draft, id, name, files, walk: id, changedAt });
    if (feet) remember(`stand ${id}`, { now, feet, yaw } satisfies Stand);
    const done = deeds.map(({ call, ...rest }) => ({ ...rest, command: commandOf(call) }));
    library.appendLog(id, 0, done, "");
  }
}

/** Call it once all is saved. */
export function removeUpgraded(): void {
  if (!["settings", "walk", "files", "text default"].some((key) => recall(`studio ${key}`))) return;
  for (const key of Object.keys(localStorage)) if (key.startsWith("hexfall studio ")) localStorage.removeItem(key);
}

function commandOf({ reducer, args }: Call): Command {
  switch (reducer) {
    case "dig":
      return { Dig: args };
    case "placeBlock":
      return { Place: { at: args, block: args.block } };
    case "harvestResource":
      return { Harvest: { resource_id: args.resourceId, amount: args.amount } };
    case "startWork":
      return { StartWork: { [args.target.tag]: args.target.value } };
    case "craft":
      return { Craft: args.item };
  }
}
