// The values that cross to and from the wasm.

/** A voxel: axial `x` and `z`, and a height in voxels. Reducers take these. */
export interface Voxel {
  x: number;
  y: number;
  z: number;
}

/** A place or a direction in the scene: x east, y up and z south, with neighbouring cells 1 apart. */
export interface Place {
  x: number;
  y: number;
  z: number;
}

export type Triple = [number, number, number];

/** Each level is from 0 to 15. */
export interface Light {
  sunlight: number;
  blockLight: number;
}

/** The first block along a ray. */
export interface Hit {
  voxel: Voxel;
  /** Where a new block goes: mostly its neighbour across the face that is seen. */
  before: Voxel;
  block: string;
  distance: number;
}

/** What a player looks at, and what the rules let them do to it. */
export interface Aim {
  hit: Hit;
  isInReach: boolean;
  canDig: boolean;
  /** Whether the block in hand fits against it. */
  canPlace: boolean;
  /** The resource or structure that it is part of. A structure has no item. */
  node?: { id: number; name: string; item?: string; left: number };
  /** The name of the entity that it is. Its `hit` is then of air. */
  entity?: string;
  /** What `use` and `startWork` take for it. They differ for a part of a structure. */
  toUse: Target;
  toWorkOn: Target;
  /** What using it is called, if the definition says and it is within reach. */
  verb?: string;
  /** Digging or harvesting it takes one of these items, if there are any, and this long. */
  tools: string[];
  seconds: number;
}

/** A block, or a node or an entity by its id. */
export type Target = { tag: "Block"; value: Voxel } | { tag: "Node" | "Entity"; value: bigint | number };

/** An entity, where to draw it in this frame. */
export interface Entity {
  id: number;
  /** That of its kind. */
  name: string;
  feet: Place;
  /** Radians clockwise from north. */
  yaw: number;
  /** From its feet to its top. */
  height: number;
  /** The name and the bar that the game has given this one. */
  ownName?: string;
  meter?: Meter;
}

/** Another player, where to draw them in this frame. */
export interface Other extends Omit<Entity, "id" | "ownName" | "meter"> {
  /** Their identity. */
  id: string;
  /** The item or the block in their hand. */
  held?: string;
}

/** A line of chat, or with no `name` a message from the game. */
export interface Line {
  id: bigint | number;
  name?: string;
  text: string;
  sentAt: { microsSinceUnixEpoch: bigint | number };
}

export interface Meter {
  name: string;
  value: number;
  max: number;
  /** `0xRRGGBB`. */
  color: number;
}

export interface ItemStack {
  item: string;
  amount: number;
}

export interface Block {
  name: string;
  /** `0xRRGGBB`. */
  color: number;
  light: number;
  solid: boolean;
  cost: ItemStack[];
}

/** Any item or block, as a player has it. */
export interface Thing {
  name: string;
  /** What players see it called. */
  label: string;
  /** `0xRRGGBB`. */
  color: number;
  /** How many they have, or of a block how many they can pay for. */
  count: number;
  /** What using it is called, if it has a use. */
  verb?: string;
  /** The block that it places. */
  block?: Block;
}

/** The game's panel, or a container's window, whose parts are the items in it. All of it is text, never markup. */
export interface Panel {
  name: string;
  title: string;
  isContainer: boolean;
  parts: PanelPart[];
}

export type PanelPart =
  | { kind: "text"; text: string }
  | { kind: "item"; item: string; amount: number }
  | { kind: "button"; name: string; label: string }
  | { kind: "field"; name: string; label: string; value: string };

/** A cell on the edge of a region. `sides` has a bit for each direction in which that ends there, counterclockwise from east. */
export interface Post {
  at: Voxel;
  sides: number;
  color: number;
}

/** What a listed item and a named action both have. `range` is in cells, and `coolDown` in seconds. */
interface Listed {
  name: string;
  label: string;
  range: number;
  coolDown: number;
}

export interface Params {
  id: number;
  seed?: bigint;
  widthChunks: number;
  heightChunks: number;
  seaLevel: number;
  blockDefinitions: Block[];
  items: (Listed & { color: number; verb?: string })[];
  actions: (Listed & { key: string })[];
  rules: { reach: number; harvestPerCall: number; actionsPerSecond: number; viewRadius: number };
}

export interface WorldStatus {
  dimension: number;
  phase: string;
  progress: number;
  error: string;
  startX: number;
  startY: number;
  startZ: number;
}

export interface Recipe {
  name: string;
  makes: number;
  ingredients: ItemStack[];
}

/** The hour, from 0 up to 24; the rain, from 0 to 1; and the wind toward the east and the south, from -1 to 1. */
export interface Sky {
  hour: number;
  rain: number;
  wind: [number, number];
}

/** A whole world from above. A pixel is `step` columns wide and `step` rows tall, and is clear until it is known. */
export interface WorldMap {
  width: number;
  height: number;
  step: number;
  rgba: Uint8Array<ArrayBuffer>;
}

/** A place or a village with its name, or a cave mouth, which has none. Its height is not known. */
export interface Sight {
  at: Place;
  name?: string;
}

/** Whether the player is in the game, or else what stands in the way. A detail is the server's refusal. */
export type Standing =
  | { kind: "Connecting" | "Watching" | "Waiting" | "Elsewhere" | "Adopted" | "Playing" }
  | { kind: "Joining" | "Crossing"; detail?: string }
  | { kind: "Refused"; detail: string };

/** A world that a player is in or may go to. Its name may be empty. */
export interface Destination {
  dimension: number;
  name: string;
}

/** A `hexfall_play::Errand`. */
export type Errand =
  { kind: "dial"; server: string; database: string; isEntrance: boolean } | { kind: "hangUp" } | { kind: "switch" };

/** Something that has happened in the session. */
export type News =
  | { kind: "answer"; ticket: number; refusal?: string }
  | { kind: "stepRefused" | "fault"; words: string }
  | { kind: "own" | "lobby" | "world" | "revised" }
  | { kind: "file"; hash: string; bytes?: Uint8Array<ArrayBuffer> }
  | { kind: "sound"; name: string; at: Place }
  | { kind: "clip"; id: number; clip: number }
  | { kind: "chunk"; id: number }
  | { kind: "tile"; topic: number; row?: Uint8Array };
