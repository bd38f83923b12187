// A game with the SDK's default settings, on a machine that is slow to inflate a message.

import { Voxels } from "hexfall/voxels";
import { DbConnection } from "#game/bindings/index";

declare global {
  var ownGame: { voxels?: Voxels; slowMessages: number };
}

globalThis.ownGame = { slowMessages: 0 };
globalThis.DecompressionStream = class extends DecompressionStream {
  constructor(format: CompressionFormat) {
    super(format);
    ownGame.slowMessages++;
    const start = () => new Promise((later) => setTimeout(later, 500));
    Object.defineProperty(this, "readable", { value: this.readable.pipeThrough(new TransformStream({ start })) });
  }
};

DbConnection.builder()
  .withUri(location.hash.slice(1))
  .withModuleName("hexfall")
  .onConnect((connection) => void Voxels.open(connection).then((voxels) => (ownGame.voxels = voxels)))
  .build();
