// The values that cross to and from the wasm, and the columns that are read from rows.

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
  /** Its neighbour across the face that is seen, where a new block goes. */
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

export interface Params {
  id: number;
  seed?: bigint;
  widthChunks: number;
  heightChunks: number;
  seaLevel: number;
  blockDefinitions: Block[];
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

export interface WeatherRow {
  dayStartedAt: { microsSinceUnixEpoch: bigint | number };
  daySeconds: number;
  rainStrength: number;
  windX: number;
  windZ: number;
}

export interface PlayerRow {
  /** The studio's one player has none. */
  identity?: { toHexString(): string };
  name: string;
  dimension: number;
  hexX: number;
  y: number;
  hexZ: number;
  chunkId: bigint | number;
  offsetX: number;
  offsetZ: number;
  yaw: number;
  online: boolean;
}

export interface FigureRow extends Place {
  identity: { toHexString(): string };
  name: string;
  yaw: number;
}

export interface Recipe {
  name: string;
  makes: number;
  ingredients: ItemStack[];
}

export interface TerrainRow {
  waterBodyType: ArrayLike<number>;
}

/** A row of each table that is read. Only the wasm looks into those that are `object`s. */
export interface Rows {
  worldGenParams: Params;
  worldStatus: WorldStatus;
  weather: WeatherRow;
  terrainChunk: TerrainRow;
  chunkLight: object;
  worldUnderground: object;
  resourceNode: object;
  sectionLight: object;
  sectionEdit: object;
  player: PlayerRow;
  worldFigure: FigureRow;
  inventory: { item: string; amount: bigint | number };
  recipe: Recipe;
  worldEntityKind: object;
  worldEntity: object;
  worldChat: Line;
  worldMessage: Line;
  worldMeters: { meters: Meter[] };
}

export type Table = keyof Rows;
export type Tables<T extends Table> = { [K in T]: Rows[K][] };

/** The arguments of each reducer that is called, in the reducer's order. */
interface Reducers {
  join: { name: string };
  enterDimension: { dimension: number };
  returnToStart: Record<string, never>;
  moveTo: Voxel;
  setPose: { offsetX: number; offsetZ: number; yaw: number; pitch: number };
  harvestResource: { resourceId: bigint | number; amount: number };
  dig: Voxel;
  placeBlock: Voxel & { block: string };
  craft: { item: string };
  startWork: { target: Target };
  useTarget: { target: Target };
  sayInChat: { text: string };
  requestChunks: { chunkIds: bigint[] };
}

export type Call = { [R in keyof Reducers]: { reducer: R; args: Reducers[R] } }[keyof Reducers];
