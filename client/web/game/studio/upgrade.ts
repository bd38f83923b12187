import type { Command, Target, Voxel } from "hexfall";
import type { Deed, Walk } from "./messages";

/** What a deed was in format 2. */
type Call =
  | { reducer: "dig"; args: Voxel }
  | { reducer: "placeBlock"; args: Voxel & { block: string } }
  | { reducer: "harvestResource"; args: { resourceId: number; amount: number } }
  | { reducer: "startWork"; args: { target: Target } }
  | { reducer: "craft"; args: { item: string } };

/** A stored walk of any format, in today's. */
export function upgraded<W extends Walk>(walk: W | undefined): W | undefined {
  const deed = ({ call, ...rest }: Deed & { call?: Call }): Deed =>
    call ? { ...rest, command: commandOf(call) } : rest;
  return walk && { ...walk, deeds: walk.deeds.map(deed) };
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
