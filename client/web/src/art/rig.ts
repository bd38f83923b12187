// From a glTF file to what draws any number of it in one call: a merged mesh, and its clips baked into a texture.

import {
  type AnimationClip,
  AnimationMixer,
  Box3,
  BufferAttribute,
  BufferGeometry,
  DataArrayTexture,
  FloatType,
  LinearFilter,
  LoadingManager,
  LoopOnce,
  Matrix4,
  Mesh,
  type MeshStandardMaterial,
  type Object3D,
  type Skeleton,
  SkinnedMesh,
  type Texture,
  Vector2,
  Vector3,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Bytes } from "./files.js";

/** Clips are sampled this often, or else as often as so many rows and matrices allow. */
const [RATE, MOST_ROWS, MOST_MATRICES] = [30, 2048, 500_000];

export interface Rig {
  scene: Object3D;
  /** Round it at rest, in its own units. */
  box: Box3;
  /** From those to the poses', in which it stands on the origin and its longest side is 1. */
  toUnit: Matrix4;
  /** One for each of its pictures. A texel of less than `cutoff` is a hole. */
  parts: { geometry: BufferGeometry; map: Texture | null; cutoff: number }[];
  /** A joint to a column, a moment to a row, and a row of the matrix to a layer. The first moment is at rest. */
  poses: DataArrayTexture;
  clips: Clip[];
}

/** A clip runs from the row `first` on for `rows` more. */
export interface Clip {
  first: number;
  rows: number;
  seconds: number;
}

/** What moves some vertices, and what takes them into its space. */
type Joint = [mover: Object3D, inverse: Matrix4];

export async function loadRig(bytes: Bytes): Promise<Rig> {
  // The loader reads the pictures inside the file through such addresses. It is given no other.
  const manager = new LoadingManager().setURLModifier((url) => {
    if (!url.startsWith("blob:")) throw new Error("it names something outside itself");
    return url;
  });
  // The format lets a texture have no picture, and the loader would fail on one.
  const loader = new GLTFLoader(manager).register(({ json }) => ({
    name: "blank textures",
    loadTexture: (index) =>
      Object.keys((json as { textures: object[] }).textures[index] ?? {}).some((key) => /source|extensions/.test(key))
        ? null
        : Promise.resolve(null as never),
  }));
  const { scene, animations } = await loader.parseAsync(bytes.slice().buffer, "");
  scene.updateMatrixWorld(true);
  const box = new Box3().setFromObject(scene, true);
  const [middle, longest] = [box.getCenter(new Vector3()).setY(box.min.y), Math.max(...box.getSize(new Vector3()))];
  if (!(longest > 0 && longest < Infinity)) throw new Error("it has no size");
  const toUnit = new Matrix4().makeScale(1 / longest, 1 / longest, 1 / longest);
  toUnit.multiply(new Matrix4().makeTranslation(middle.negate()));

  const [joints, firsts] = [[] as Joint[], new Map<Skeleton | Mesh, number>()];
  const groups = new Map<string, Omit<Rig["parts"][number], "geometry"> & { pieces: BufferGeometry[] }>();
  scene.traverse((object) => {
    if (!(object instanceof Mesh)) return;
    const mesh = object as Mesh<BufferGeometry, MeshStandardMaterial>;
    const skeleton = object instanceof SkinnedMesh ? object.skeleton : undefined;
    const first = firsts.get(skeleton ?? mesh) ?? joints.length;
    if (first === joints.length) {
      firsts.set(skeleton ?? mesh, first);
      const bones = skeleton?.bones.map((bone, place): Joint => [bone, skeleton.boneInverses[place] ?? new Matrix4()]);
      joints.push(...(bones ?? [[mesh, new Matrix4()] satisfies Joint]));
    }
    const { map, alphaTest, transparent } = mesh.material;
    const cutoff = alphaTest || (transparent ? 0.4 : 0);
    const group = groups.get(`${map?.source.uuid} ${cutoff}`) ?? { map, cutoff, pieces: [] };
    group.pieces.push(piece(mesh, first, skeleton !== undefined));
    groups.set(`${map?.source.uuid} ${cutoff}`, group);
  });
  const parts = [...groups.values()].map(({ pieces, ...rest }) => ({ geometry: mergeGeometries(pieces), ...rest }));
  return { scene, box, toUnit, parts, ...bake(scene, animations, joints, toUnit) };
}

/** A mesh with the attributes that `shaders/model.ts` takes. Its joints are those from `first` on. */
function piece(
  { geometry, material }: Mesh<BufferGeometry, MeshStandardMaterial>,
  first: number,
  isSkinned: boolean,
): BufferGeometry {
  if (!geometry.hasAttribute("normal"))
    (geometry = geometry.index ? geometry.toNonIndexed() : geometry).computeVertexNormals();
  const { count } = geometry.getAttribute("position");
  const attribute = (
    name: string,
    usual: number[],
    change = (numbers: number[]): number[] => numbers,
  ): BufferAttribute => {
    const [source, made] = [geometry.attributes[name], new Float32Array(count * usual.length)];
    for (let vertex = 0; vertex < count; vertex++) {
      const numbers = usual.map((value, part) =>
        source && part < source.itemSize ? source.getComponent(vertex, part) : value,
      );
      made.set(change(numbers), vertex * usual.length);
    }
    return new BufferAttribute(made, usual.length);
  };
  const { map, color, emissive, emissiveMap, emissiveIntensity } = material as Partial<MeshStandardMaterial>;
  const glow = emissive && !emissiveMap ? Math.min(Math.max(...emissive) * (emissiveIntensity ?? 1), 4) : 0;
  const tint = [...((glow > 0 && !map ? emissive : color) ?? [1, 1, 1])];
  map?.updateMatrix();
  const placed = (uv: number[]): number[] => (map ? new Vector2(...uv).applyMatrix3(map.matrix).toArray() : uv);
  const made = new BufferGeometry().setIndex(Array.from(geometry.index?.array ?? Array(count).keys()));
  made.attributes = {
    position: attribute("position", [0, 0, 0]),
    facing: attribute("normal", [0, 1, 0]),
    onMap: attribute(map?.channel ? `uv${map.channel}` : "uv", [0, 0], placed),
    paint: attribute("color", [1, 1, 1, 0], (rgb) => [...tint.map((part, place) => part * (rgb[place] ?? 1)), glow]),
    joints: attribute(isSkinned ? "skinIndex" : "", [0, 0, 0, 0], (own) => own.map((joint) => joint + first)),
    weights: attribute(isSkinned ? "skinWeight" : "", [1, 0, 0, 0]),
  };
  return made;
}

function bake(
  scene: Object3D,
  animations: AnimationClip[],
  joints: Joint[],
  toUnit: Matrix4,
): Pick<Rig, "poses" | "clips"> {
  const room = Math.min(MOST_ROWS, MOST_MATRICES / joints.length) - 2 * animations.length - 1;
  const rate = Math.min(RATE, room / animations.reduce((sum, { duration }) => sum + duration, 1e-3));
  let height = 1;
  const clips = animations.map(({ duration }): Clip => {
    const rows = Math.max(Math.ceil(duration * rate), 1);
    return { first: (height += rows + 1) - rows - 1, rows, seconds: Math.max(duration, 1 / RATE) };
  });

  const [texels, matrix] = [new Float32Array(12 * joints.length * height), new Matrix4()];
  const record = (row: number): void => {
    scene.updateMatrixWorld(true);
    joints.forEach(([mover, inverse], column) => {
      const { elements } = matrix.multiplyMatrices(toUnit, mover.matrixWorld).multiply(inverse).transpose();
      for (let layer = 0; layer < 3; layer++)
        texels.set(elements.slice(4 * layer, 4 * layer + 4), 4 * ((layer * height + row) * joints.length + column));
    });
  };
  record(0);
  const mixer = new AnimationMixer(scene);
  animations.forEach((animation, place) => {
    const { first = 0, rows = 0 } = clips[place] ?? {};
    Object.assign(mixer.clipAction(animation).setLoop(LoopOnce, 1), { clampWhenFinished: true }).play();
    for (let row = 0; row <= rows; row++) {
      mixer.setTime((animation.duration * row) / rows);
      record(first + row);
    }
    mixer.stopAllAction();
  });
  const poses = new DataArrayTexture(texels, joints.length, height, 3);
  // Every WebGL 2 can blend between half floats.
  Object.assign(poses, {
    type: FloatType,
    internalFormat: "RGBA16F",
    minFilter: LinearFilter,
    magFilter: LinearFilter,
  });
  return { poses: Object.assign(poses, { needsUpdate: true }), clips };
}
