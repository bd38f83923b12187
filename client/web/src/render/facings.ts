import { BackSide, type Box3, type Camera, DoubleSide, type Material, type Mesh, Vector3 } from "three";
import type { Packed } from "../meshing/messages.js";

/** The normal of the sides that face each direction. Tops and bottoms are the facing after these. */
const NORMALS = [0, 1, 2, 3, 4, 5].map((side) => ({
  x: Math.cos((side * Math.PI) / 3),
  z: -Math.sin((side * Math.PI) / 3),
}));
const ENDS = 1 << NORMALS.length;
const ALL = 2 * ENDS - 1;
/** A camera with parallel rays counts as this far back. */
const AFAR = 1e9;

const eye = new Vector3();

/** Has each pass leave out the runs of `mesh` in which the GPU would cull every triangle. */
export function drawByFacing(mesh: Mesh, box: Box3, runs: Packed["runs"]): void {
  const stretches: [start: number, count: number][] = [];
  const draw = (facings: number): void =>
    mesh.geometry.setDrawRange(...(stretches[facings] ??= stretch(runs, facings)));
  mesh.onBeforeRender = (_renderer, _scene, camera, _geometry, material) => draw(seen(box, camera, material));
  mesh.onBeforeShadow = (_renderer, _mesh, _camera, light, _geometry, material) => draw(seen(box, light, material));
  // Between passes it is whole, for a ray to meet.
  mesh.onAfterRender = mesh.onAfterShadow = () => draw(ALL);
  draw(ALL);
}

/** A bit for each facing that may show the side that `material` draws, anywhere in the box. */
function seen({ min, max }: Box3, camera: Camera, { side }: Material): number {
  if (side === DoubleSide) return ALL;
  eye.set(0, 0, "isOrthographicCamera" in camera ? AFAR : 0).applyMatrix4(camera.matrixWorld);
  const sign = side === BackSide ? -1 : 1;
  return NORMALS.reduce((facings, normal, place) => {
    const [x, z] = [normal.x * sign, normal.z * sign];
    const ahead = x * (eye.x - (x > 0 ? min.x : max.x)) + z * (eye.z - (z > 0 ? min.z : max.z));
    return ahead > 0 ? facings | (1 << place) : facings;
  }, ENDS);
}

/** The shortest stretch of indices that has a run of each of `facings`. */
function stretch(runs: Packed["runs"], facings: number): [start: number, count: number] {
  let best: [number, number] = [0, Infinity];
  runs.forEach((_, first) => {
    const start = runs[first - 1]?.[1] ?? 0;
    let lacking = facings;
    const end = runs.slice(first).find(([facing]) => (lacking &= ~(1 << facing)) === 0)?.[1] ?? Infinity;
    if (end - start < best[1]) best = [start, end - start];
  });
  return best;
}
