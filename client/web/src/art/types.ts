// A `hexfall_wire::Art`. A file is named by its hash.

export interface ArtList {
  files: Map<string, number>;
  textures: TextureSpec[];
  models: ModelSpec[];
  icons: Map<string, string>;
  sounds: Map<string, string>;
}

interface TextureSpec {
  block: number;
  name: string;
  faces: [top: string, sides: string, bottom: string];
  isCentred: boolean;
  isSheer: boolean;
}

export interface ModelSpec {
  wearer: "Player" | { Block?: number; Resource?: number; Entity?: number; Held?: string };
  file: string;
  idle?: number;
  walk?: number;
  scale?: number;
  room: [width: number, height: number];
  turn: number;
}
